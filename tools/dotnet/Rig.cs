using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Yure.Library;
using static Yure.Native;

namespace Yure
{
    /// <summary>A bone of the skeleton, as yure_bone_def describes it.</summary>
    public struct Bone
    {
        public string Name;
        public int Parent;
        public yure_transform Rest;

        public Bone(string name, int parent, yure_transform rest)
        {
            Name = name;
            Parent = parent;
            Rest = rest;
        }
    }

    /// <summary>One character type. Any threads may share it, and it lasts until its last node is disposed of.</summary>
    public sealed unsafe class Rig : SafeHandle
    {
        /// <summary>What Unity's importers do to an FBX or a glTF file: they negate X.</summary>
        public static readonly yure_axis_map NegatedX = AxisMap(-YURE_AXIS_X, YURE_AXIS_Y, YURE_AXIS_Z);

        static readonly yure_warn_fn warn = Warn;
        readonly List<string> warnings = new List<string>();

        /// <summary>Advice from reading a file and building its rig.</summary>
        public IReadOnlyList<string> Warnings => warnings;

        /// <summary>The only bones of a pose that need filling in, parents first.</summary>
        public int[] ReadBones { get; private set; }

        /// <summary>The bones that sway, and their descendants.</summary>
        public int[] WrittenBones { get; private set; }

        public int ParticleCount { get; private set; }

        internal int BoneCount { get; private set; }

        /// <summary>Null unless the file's `component` is one of the bones.</summary>
        internal Carrier Carrier { get; private set; }

        /// <summary>For the calls in Native. Keep the rig alive while you use it.</summary>
        public yure_rig* Pointer => IsClosed ? throw new ObjectDisposedException(nameof(Rig)) : (yure_rig*)handle;

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>From a definition that was made in code.</summary>
        public Rig(yure_rig_def def) : base(IntPtr.Zero, true)
        {
            CheckVersion();
            yure_rig* rig;
            yure_error error;
            Check(yure_rig_create(&def, &rig, &error), &error);
            Adopt(rig);
        }

        /// <summary>From a rig file. `mirror` tells how the skeleton's axes differ from the file's.</summary>
        public Rig(ReadOnlySpan<byte> file, IReadOnlyList<Bone> skeleton, yure_axis_map? mirror = null, string name = null)
            : base(IntPtr.Zero, true)
        {
            CheckVersion();
            var pins = new List<GCHandle> { GCHandle.Alloc(warnings) };
            yure_rig_file* read = null;
            try
            {
                yure_rig* rig;
                yure_error error;
                yure_def_sizes sizes = DefSizes();
                yure_axis_map map = mirror.GetValueOrDefault();
                fixed (byte* bytes = &MemoryMarshal.GetReference(file))
                fixed (yure_bone_def* bones = Define(skeleton, pins))
                {
                    yure_source source = Source(bytes, file.Length);
                    source.name = Pin(name, pins);
                    source.warn = Marshal.GetFunctionPointerForDelegate(warn);
                    source.warn_user = (void*)GCHandle.ToIntPtr(pins[0]);
                    Check(yure_rig_file_read(&source, bones, (uint)skeleton.Count, &read, &error), &error);
                }
                if (mirror.HasValue)
                    Check(yure_rig_file_mirror(read, &map, null, &error), &error);
                Mount(yure_rig_file_def_sized(read, &sizes), skeleton);
                Check(yure_rig_file_create_rig(read, &rig, &error), &error);
                Adopt(rig);
            }
            finally
            {
                yure_rig_file_destroy(read);
                pins.ForEach(pin => pin.Free());
            }
        }

        public static yure_axis_map AxisMap(int x, int y, int z, float scale = 1)
        {
            var map = new yure_axis_map { scale = scale };
            map.from[0] = x;
            map.from[1] = y;
            map.from[2] = z;
            return map;
        }

        /// <summary>The index of the first chain of this name, or YURE_NONE.</summary>
        public int FindChain(string name)
        {
            int chain;
            fixed (byte* text = Utf8(name))
                chain = yure_rig_find_chain(Pointer, text);
            GC.KeepAlive(this);
            return chain;
        }

        public yure_particle_info GetParticle(int index)
        {
            yure_particle_info info;
            bool exists = yure_rig_get_particle(Pointer, (uint)index, &info, (UIntPtr)sizeof(yure_particle_info));
            GC.KeepAlive(this);
            return exists ? info : throw new ArgumentOutOfRangeException(nameof(index));
        }

        protected override bool ReleaseHandle()
        {
            yure_rig_destroy((yure_rig*)handle);
            return true;
        }

        static yure_def_sizes DefSizes() => new yure_def_sizes
        {
            size = (uint)sizeof(yure_def_sizes),
            rig = (uint)sizeof(yure_rig_def),
            bone = (uint)sizeof(yure_bone_def),
            chain = (uint)sizeof(yure_chain_def),
            joint = (uint)sizeof(yure_joint_def),
            collider = (uint)sizeof(yure_collider_def),
            link = (uint)sizeof(yure_link_def),
            sync = (uint)sizeof(yure_sync_def),
            sync_target = (uint)sizeof(yure_sync_target),
            force = (uint)sizeof(yure_force_def),
            preset = (uint)sizeof(yure_preset_def),
        };

        /// <summary>Puts the rest pose in the space of the bone that the file names as its component.</summary>
        void Mount(yure_rig_def* def, IReadOnlyList<Bone> skeleton)
        {
            if (def == null)
                throw new OutOfMemoryException();
            string name = Marshal.PtrToStringUTF8((IntPtr)def->component);
            int bone = skeleton.ToList().FindIndex(each => name != null && each.Name == name);
            if (bone < 0)
                return;
            Carrier = new Carrier(skeleton, bone);
            Place rest = Carrier.PlaceIn(skeleton.Select(each => each.Rest).ToArray(), true);
            for (int i = 0; i < skeleton.Count; ++i)
                if (Carrier.IsAtTop(i, true))
                    def->bones[i].rest = rest.Inverse().Carry(def->bones[i].rest);
            if (Math.Abs(def->upright_rotation.w) == 1)
                def->upright_rotation = Place.To(rest.Rotation);
        }

        void Adopt(yure_rig* rig)
        {
            SetHandle((IntPtr)rig);
            yure_rig_info info;
            yure_rig_get_info(rig, &info, (UIntPtr)sizeof(yure_rig_info));
            ReadBones = new Span<int>(info.read_bones, (int)info.read_bone_count).ToArray();
            ReadBones = Carrier?.Line.Union(ReadBones).ToArray() ?? ReadBones;
            WrittenBones = new Span<int>(info.written_bones, (int)info.written_bone_count).ToArray();
            BoneCount = (int)info.bone_count;
            ParticleCount = (int)info.particle_count;
        }

        static yure_bone_def[] Define(IReadOnlyList<Bone> skeleton, List<GCHandle> pins)
        {
            var bones = new yure_bone_def[skeleton.Count];
            for (int i = 0; i < bones.Length; ++i)
            {
                yure_bone_def bone;
                yure_bone_def_init(&bone, (UIntPtr)sizeof(yure_bone_def));
                bone.name = Pin(skeleton[i].Name, pins);
                bone.parent = skeleton[i].Parent;
                bone.rest = skeleton[i].Rest;
                bones[i] = bone;
            }
            return bones;
        }

        static byte* Pin(string text, List<GCHandle> pins)
        {
            if (text == null)
                return null;
            pins.Add(GCHandle.Alloc(Utf8(text), GCHandleType.Pinned));
            return (byte*)pins[pins.Count - 1].AddrOfPinnedObject();
        }

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(yure_warn_fn))]
#endif
        static void Warn(void* user, byte* message)
        {
            ((List<string>)GCHandle.FromIntPtr((IntPtr)user).Target).Add(Marshal.PtrToStringUTF8((IntPtr)message));
        }
    }
}
