/// Yure for C++11 and later: owning types and spans, with no exceptions or RTTI.
///
/// Each method is the C function of its name, and the C headers are the reference. For a call that
/// has no method, pass get(). Only RigFile and read_settings need libyure-config.
#ifndef YURE_YURE_HPP
#define YURE_YURE_HPP

#include "config.h"
#include "yure.h"

#include <memory>
#include <type_traits>
#include <utility>

namespace yure
{

/// Elements that lie side by side: an array, or anything with data() and size().
template <class T> class Span
{
  public:
    Span() = default;
    template <class U> Span(U *items, size_t count) : items_(items), count_(count)
    {
        static_assert(sizeof(U) == sizeof(T), "the elements have another stride");
    }
    template <class U, size_t N> Span(U (&items)[N]) : Span(&items[0], N)
    {
    }
    template <class List, class = decltype(std::declval<List &>().data())>
    Span(List &&list) : Span(list.data(), list.size())
    {
    }

    T *data() const
    {
        return items_;
    }
    size_t size() const
    {
        return count_;
    }
    T *begin() const
    {
        return items_;
    }
    T *end() const
    {
        return items_ + count_;
    }
    T &operator[](size_t index) const
    {
        return items_[index];
    }

  private:
    T *items_ = nullptr;
    size_t count_ = 0;
};

/// What a call gives back: true, or a code and a message.
class Status
{
  public:
    Status()
    {
        error_.code = YURE_OK;
        error_.message[0] = '\0';
    }

    /// Calls any C function whose last parameter is a yure_error.
    template <class Function, class... Arguments>
    static Status of(Function function, Arguments... arguments)
    {
        Status status;
        status.error_.code = function(arguments..., &status.error_);
        return status;
    }

    explicit operator bool() const
    {
        return error_.code == YURE_OK;
    }
    yure_result code() const
    {
        return static_cast<yure_result>(error_.code);
    }
    const char *message() const
    {
        return error_.message;
    }

  private:
    yure_error error_;
};

// The C structs, with their defaults filled in. They add no member, so arrays of them serve as is.

#define YURE_STRUCT(Name, type)              \
    struct Name : type {                     \
        Name()                               \
        {                                    \
            type##_init(this, sizeof(type)); \
        }                                    \
    }
#define YURE_STRUCT_IN_UNITS(Name, type)            \
    struct Name : type {                            \
        explicit Name(float units = 1)              \
        {                                           \
            type##_init(this, sizeof(type), units); \
        } /* per metre */                           \
    }
YURE_STRUCT(BoneDef, yure_bone_def);
YURE_STRUCT(ColliderDef, yure_collider_def);
YURE_STRUCT(ForceDef, yure_force_def);
YURE_STRUCT(Frame, yure_frame);
YURE_STRUCT(JointDef, yure_joint_def);
YURE_STRUCT(LinkDef, yure_link_def);
YURE_STRUCT(NodeDef, yure_node_def);
YURE_STRUCT(OverrideDef, yure_override_def);
YURE_STRUCT(Settings, yure_settings);
YURE_STRUCT(SyncDef, yure_sync_def);
YURE_STRUCT(SyncTarget, yure_sync_target);
YURE_STRUCT(WorldCollider, yure_world_collider);
YURE_STRUCT_IN_UNITS(ChainDef, yure_chain_def);
YURE_STRUCT_IN_UNITS(PresetDef, yure_preset_def);
YURE_STRUCT_IN_UNITS(RigDef, yure_rig_def);
#undef YURE_STRUCT
#undef YURE_STRUCT_IN_UNITS

struct Source : yure_source {
    Source(const char *file_name, const void *file_bytes, size_t count)
    {
        yure_source_init(this, sizeof(yure_source));
        name = file_name;
        bytes = file_bytes;
        byte_count = count;
    }
};

namespace detail
{

struct Destroy {
    void operator()(yure_rig *rig) const
    {
        yure_rig_destroy(rig);
    }
    void operator()(yure_node *node) const
    {
        yure_node_destroy(node);
    }
    void operator()(yure_rig_file *file) const
    {
        yure_rig_file_destroy(file);
    }
};

/// Empty until it is created, and after it is moved from. A failed creation changes nothing.
template <class T> class Owner
{
  public:
    T *get() const
    {
        return owned_.get();
    }
    explicit operator bool() const
    {
        return owned_ != nullptr;
    }

  protected:
    template <class Function, class... Arguments>
    Status make(Function function, Arguments... arguments)
    {
        T *made = nullptr;
        const Status status = Status::of(function, arguments..., &made);
        if (status)
            owned_.reset(made);
        return status;
    }

  private:
    std::unique_ptr<T, Destroy> owned_;
};

template <class T> uint32_t count_of(Span<T> items)
{
    return items.size() < UINT32_MAX ? static_cast<uint32_t>(items.size()) : UINT32_MAX;
}

} // namespace detail

class RigFile : public detail::Owner<yure_rig_file>
{
  public:
    Status read(const yure_source &source, Span<const yure_bone_def> bones)
    {
        return make(yure_rig_file_read, &source, bones.data(), detail::count_of(bones));
    }
    Status mirror(const yure_axis_map &component, const yure_axis_map *bones = nullptr)
    {
        return Status::of(yure_rig_file_mirror, get(), &component, bones);
    }
    yure_rig_def *def()
    {
        return yure_rig_file_def(get());
    }
};

inline Status read_settings(const yure_source &source, yure_settings &settings)
{
    return Status::of(yure_settings_read, &source, &settings);
}

/// It must outlive its nodes.
class Rig : public detail::Owner<yure_rig>
{
  public:
    Status create(const yure_rig_def &def)
    {
        return make(yure_rig_create, &def);
    }
    Status create(const RigFile &file)
    {
        return make(yure_rig_file_create_rig, file.get());
    }

    yure_rig_info info() const
    {
        yure_rig_info filled;
        yure_rig_get_info(get(), &filled, sizeof filled);
        return filled;
    }
    Span<const int32_t> read_bones() const
    {
        return {info().read_bones, info().read_bone_count};
    }
    Span<const int32_t> written_bones() const
    {
        return {info().written_bones, info().written_bone_count};
    }
    int32_t find_chain(const char *name) const
    {
        return yure_rig_find_chain(get(), name);
    }
};

/// An empty node refuses each call that returns a Status. Make no other call on one.
class Node : public detail::Owner<yure_node>
{
  public:
    Status create(const Rig &rig, const yure_node_def &def = NodeDef())
    {
        return make(yure_node_create, rig.get(), &def);
    }
    size_t scratch_size() const
    {
        return yure_node_scratch_size(get());
    }

    /// Sways the pose in place. The frame's own pose and scratch are not used.
    Status evaluate(yure_frame frame, Span<yure_transform> pose, Span<char> scratch)
    {
        frame.pose = frame.out_pose = pose.data();
        frame.bone_count = detail::count_of(pose);
        frame.scratch = scratch.data();
        frame.scratch_size = scratch.size();
        return Status::of(yure_node_evaluate, get(), &frame);
    }

    void reset()
    {
        yure_node_reset(get());
    }
    Status reset_chain(uint32_t chain)
    {
        return call(yure_node_reset_chain, chain);
    }
    Status warm_up(int32_t steps)
    {
        return call(yure_node_warm_up, steps);
    }
    Status shift_world(const double (&offset)[3])
    {
        return call(yure_node_shift_world, offset);
    }

    void set_seed(int32_t seed)
    {
        yure_node_set_seed(get(), seed);
    }
    Status set_alpha(float alpha)
    {
        return call(yure_node_set_alpha, alpha);
    }
    Status set_time_scale(float scale)
    {
        return call(yure_node_set_time_scale, scale);
    }
    Status apply_preset(const char *name)
    {
        return call(yure_node_apply_preset, name);
    }
    Status get_tuning(uint32_t chain, yure_tuning &tuning) const
    {
        return call(yure_node_get_tuning, chain, &tuning);
    }
    Status set_tuning(uint32_t chain, const yure_tuning &tuning)
    {
        return call(yure_node_set_tuning, chain, &tuning);
    }

    Status add_force(const yure_force_def &def, yure_handle *handle = nullptr)
    {
        return call(yure_node_add_force, &def, handle);
    }
    Status add_gust(const float (&velocity)[3], float rise, float hold, float decay,
                    yure_handle *handle = nullptr)
    {
        return call(yure_node_add_gust, velocity, rise, hold, decay, handle);
    }
    Status add_impulse(const float (&velocity)[3])
    {
        return call(yure_node_add_impulse, velocity);
    }
    Status add_blast(const double (&center)[3], float radius, float speed)
    {
        return call(yure_node_add_blast, center, radius, speed);
    }
    Status stop(yure_handle handle, float fade)
    {
        return call(yure_node_stop, handle, fade);
    }

    size_t snapshot_size() const
    {
        return yure_node_snapshot_size(get());
    }
    Status save(Span<char> bytes) const
    {
        return call(yure_node_save, bytes.data(), bytes.size());
    }
    Status restore(Span<const char> bytes)
    {
        return call(yure_node_restore, bytes.data(), bytes.size());
    }

    yure_counters counters() const
    {
        yure_counters filled;
        yure_node_get_counters(get(), &filled, sizeof filled);
        return filled;
    }

  private:
    template <class Function, class... Arguments>
    Status call(Function function, Arguments... arguments) const
    {
        return Status::of(function, get(), arguments...);
    }
};

} // namespace yure

#endif
