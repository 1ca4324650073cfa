using System;
using System.Runtime.InteropServices;
using static Yure.Native;

namespace Yure
{
    /// <summary>
    /// One character, for one thread at a time. Each method is the C function of its name, and throws a
    /// YureException where that fails. Only ApplyPreset makes garbage, and a thread's first Evaluate.
    /// </summary>
    public sealed unsafe class Node : SafeHandle
    {
        [ThreadStatic] static byte[] scratch;
        [ThreadStatic] static yure_transform[] carried;
        readonly Rig rig;

        /// <summary>Set its component, wind, LOD and pose space before Evaluate, which clears its teleport and cut.</summary>
        public yure_frame Frame;

        public yure_settings Settings = Library.Settings();

        /// <summary>For the calls in Native. Keep the node alive while you use it.</summary>
        public yure_node* Pointer => IsClosed ? throw new ObjectDisposedException(nameof(Node)) : (yure_node*)handle;

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Each character needs a seed of its own, or a crowd flutters in step.</summary>
        public Node(Rig rig, int? seed = null) : base(IntPtr.Zero, true)
        {
            yure_node* node;
            yure_error error;
            Library.Check(yure_node_create(rig.Pointer, null, &node, &error), &error);
            bool added = false;
            rig.DangerousAddRef(ref added);
            this.rig = rig;
            SetHandle((IntPtr)node);
            if (seed.HasValue)
                yure_node_set_seed(node, seed.Value);
            fixed (yure_frame* frame = &Frame)
                yure_frame_init(frame, (UIntPtr)sizeof(yure_frame));
        }

        /// <summary>Sways the pose in place. `particles`, unless it is empty, receives each as it is shown.</summary>
        public void Evaluate(double seconds, Span<yure_transform> pose, Span<Float3> particles = default(Span<Float3>))
        {
            if (rig.Carrier == null || pose.Length < rig.BoneCount) // The library refuses a short one.
            {
                Evaluate(seconds, Frame.component, pose, particles);
                return;
            }
            if (carried == null || carried.Length < pose.Length)
                carried = new yure_transform[pose.Length];
            bool isLocal = Frame.pose_space == YURE_POSE_LOCAL;
            Place place = rig.Carrier.PlaceIn(pose, isLocal), back = place.Inverse();
            foreach (int bone in rig.ReadBones)
                carried[bone] = rig.Carrier.IsAtTop(bone, isLocal) ? back.Carry(pose[bone]) : pose[bone];
            Evaluate(seconds, place.InWorld(Frame.component), carried.AsSpan(0, pose.Length), particles);
            foreach (int bone in rig.WrittenBones)
                pose[bone] = rig.Carrier.IsAtTop(bone, isLocal) ? place.Carry(carried[bone]) : carried[bone];
            for (int i = 0; i < Math.Min(particles.Length, rig.ParticleCount); ++i)
                particles[i] = place.Carry(particles[i]);
        }

        void Evaluate(double seconds, yure_placement component, Span<yure_transform> pose, Span<Float3> particles)
        {
            int needed = (int)yure_node_scratch_size(Pointer);
            if (scratch == null || scratch.Length < needed)
                scratch = new byte[needed];
            yure_settings settings = Settings;
            yure_frame frame = Frame;
            yure_error error;
            fixed (byte* memory = scratch)
            fixed (yure_transform* bones = &MemoryMarshal.GetReference(pose))
            fixed (Float3* shown = &MemoryMarshal.GetReference(particles))
            {
                frame.delta_time = seconds;
                frame.component = component;
                frame.settings = &settings;
                frame.pose = frame.out_pose = bones;
                frame.bone_count = (uint)pose.Length;
                frame.out_particles = particles.IsEmpty ? null : (float*)shown;
                frame.particle_count = (uint)particles.Length;
                frame.scratch = memory;
                frame.scratch_size = (UIntPtr)scratch.Length;
                Check(yure_node_evaluate(Pointer, &frame, &error), &error);
            }
            Frame.teleport = Frame.cut = 0;
        }

        public void Reset()
        {
            yure_node_reset(Pointer);
            GC.KeepAlive(this);
        }

        public void ResetChain(int chain)
        {
            yure_error error;
            Check(yure_node_reset_chain(Pointer, (uint)chain, &error), &error);
        }

        public void WarmUp(int steps)
        {
            yure_error error;
            Check(yure_node_warm_up(Pointer, steps, &error), &error);
        }

        public void ShiftWorld(Double3 offset)
        {
            yure_error error;
            Check(yure_node_shift_world(Pointer, &offset, &error), &error);
        }

        public void SetAlpha(float alpha)
        {
            yure_error error;
            Check(yure_node_set_alpha(Pointer, alpha, &error), &error);
        }

        public yure_tuning GetTuning(int chain)
        {
            yure_tuning tuning;
            yure_error error;
            Check(yure_node_get_tuning(Pointer, (uint)chain, &tuning, &error), &error);
            return tuning;
        }

        public void SetTuning(int chain, yure_tuning tuning)
        {
            yure_error error;
            Check(yure_node_set_tuning(Pointer, (uint)chain, &tuning, &error), &error);
        }

        public void ApplyPreset(string name)
        {
            yure_error error;
            fixed (byte* text = Library.Utf8(name))
                Check(yure_node_apply_preset(Pointer, text, &error), &error);
        }

        public void AddGust(Float3 velocity, float rise, float hold, float decay)
        {
            yure_error error;
            Check(yure_node_add_gust(Pointer, &velocity, rise, hold, decay, null, &error), &error);
        }

        public void AddImpulse(Float3 velocity)
        {
            yure_error error;
            Check(yure_node_add_impulse(Pointer, &velocity, &error), &error);
        }

        public void AddBlast(Double3 center, float radius, float speed)
        {
            yure_error error;
            Check(yure_node_add_blast(Pointer, &center, radius, speed, &error), &error);
        }

        public int SnapshotSize => Alive((int)yure_node_snapshot_size(Pointer));

        public void Save(Span<byte> snapshot)
        {
            yure_error error;
            fixed (byte* bytes = &MemoryMarshal.GetReference(snapshot))
                Check(yure_node_save(Pointer, bytes, (UIntPtr)snapshot.Length, &error), &error);
        }

        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            yure_error error;
            fixed (byte* bytes = &MemoryMarshal.GetReference(snapshot))
                Check(yure_node_restore(Pointer, bytes, (UIntPtr)snapshot.Length, &error), &error);
        }

        public yure_counters GetCounters()
        {
            yure_counters counters;
            yure_node_get_counters(Pointer, &counters, (UIntPtr)sizeof(yure_counters));
            return Alive(counters);
        }

        protected override bool ReleaseHandle()
        {
            yure_node_destroy((yure_node*)handle);
            rig.DangerousRelease();
            return true;
        }

        // A finaliser could otherwise destroy the node during the call that gave this result.
        T Alive<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        void Check(yure_result result, yure_error* error) => Library.Check(Alive(result), error);
    }
}
