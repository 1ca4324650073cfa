using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Yure
{
    /// <summary>The bone that a rig file names as its component. Yure sees the skeleton from there.</summary>
    sealed class Carrier
    {
        readonly int[] parents;

        /// <summary>The bone and all above it, parents first.</summary>
        internal int[] Line { get; }

        internal Carrier(IReadOnlyList<Bone> skeleton, int bone)
        {
            parents = skeleton.Select(each => each.Parent).ToArray();
            var line = new List<int>();
            for (; (uint)bone < parents.Length && line.Count < parents.Length; bone = parents[bone])
                line.Insert(0, bone);
            Line = line.ToArray();
        }

        /// <summary>Whether a bone's transform is in the skeleton's space, and not in a parent's.</summary>
        internal bool IsAtTop(int bone, bool isLocal) => !isLocal || parents[bone] == Native.YURE_NONE;

        /// <summary>Where it is in the skeleton's space.</summary>
        internal Place PlaceIn(ReadOnlySpan<yure_transform> pose, bool isLocal)
        {
            var place = new Place { Rotation = Quaternion.Identity };
            Vector3 scale = Vector3.One;
            for (int i = isLocal ? 0 : Line.Length - 1; i < Line.Length; ++i)
            {
                yure_transform bone = pose[Line[i]];
                place.Position += Vector3.Transform(scale * Place.From(bone.translation), place.Rotation);
                place.Rotation *= Place.Mirrored(Place.From(bone.rotation), scale);
                scale *= Place.From(bone.scale);
            }
            place.Rotation = Quaternion.Normalize(place.Rotation);
            return place;
        }
    }

    /// <summary>A transform without a scale.</summary>
    struct Place
    {
        internal Vector3 Position;
        internal Quaternion Rotation;

        internal static Vector3 From(Float3 v) => new Vector3(v.x, v.y, v.z);
        internal static Quaternion From(Float4 q) => new Quaternion(q.x, q.y, q.z, q.w);
        internal static Float4 To(Quaternion q) => new Float4(q.X, q.Y, q.Z, q.W);

        /// <summary>A turn under a scale, as seen from outside it.</summary>
        internal static Quaternion Mirrored(Quaternion q, Vector3 s) =>
            new Quaternion(s.Y * s.Z < 0 ? -q.X : q.X, s.X * s.Z < 0 ? -q.Y : q.Y, s.X * s.Y < 0 ? -q.Z : q.Z, q.W);

        internal Place Inverse()
        {
            Quaternion back = Quaternion.Conjugate(Rotation);
            return new Place { Position = Vector3.Transform(-Position, back), Rotation = back };
        }

        internal Float3 Carry(Float3 point)
        {
            Vector3 at = Position + Vector3.Transform(From(point), Rotation);
            return new Float3(at.X, at.Y, at.Z);
        }

        internal yure_transform Carry(yure_transform bone)
        {
            bone.translation = Carry(bone.translation);
            bone.rotation = To(Rotation * From(bone.rotation));
            return bone;
        }

        internal yure_placement InWorld(yure_placement skeleton)
        {
            Vector3 scale = From(skeleton.scale);
            Vector3 step = Vector3.Transform(scale * Position, From(skeleton.rotation));
            Double3 at = skeleton.position;
            skeleton.position = new Double3(at.x + step.X, at.y + step.Y, at.z + step.Z);
            skeleton.rotation = To(From(skeleton.rotation) * Mirrored(Rotation, scale));
            return skeleton;
        }
    }
}
