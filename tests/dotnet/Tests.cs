// usage: Tests.exe HASHES LAYOUTS. It writes LAYOUTS, for a C compiler to hold against the headers.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Yure;

static class Tests
{
    [DllImport("scenes")] static extern IntPtr scene_begin(int index, out int frames, out yure_rig_def def);
    [DllImport("scenes")] static extern void scene_see_rig(IntPtr rig, IntPtr node);
    [DllImport("scenes")] static extern double scene_fill_frame(out yure_placement component, [Out] yure_transform[] pose);
    [DllImport("scenes")] static extern ulong scene_see_frame(yure_transform[] pose);

    static void Expect(bool holds, string what)
    {
        if (holds)
            return;
        Console.Error.WriteLine("expected " + what);
        Environment.ExitCode = 1;
    }

    static T Refusal<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T refusal) { return refusal; }
        throw new Exception("expected a " + typeof(T));
    }

    static void ScenesGiveThePinnedHashes(string[] pinned)
    {
        int index = 0, frames;
        yure_rig_def def;
        for (IntPtr name; (name = scene_begin(index, out frames, out def)) != IntPtr.Zero; ++index)
            using (var rig = new Rig(def))
            using (var node = new Node(rig))
            {
                scene_see_rig(rig.DangerousGetHandle(), node.DangerousGetHandle());
                var pose = new yure_transform[def.bone_count];
                ulong hash = 0;
                for (int frame = 0; frame < frames; ++frame)
                {
                    node.Evaluate(scene_fill_frame(out node.Frame.component, pose), pose);
                    hash = scene_see_frame(pose);
                }
                string line = $"{hash:x16} {Marshal.PtrToStringUTF8(name)}";
                Expect(pinned.Contains(line), "a pinned hash, not " + line);
            }
        Expect(index >= 20, "20 scenes or more");
        Console.WriteLine($"{index} scenes played");
    }

    static IEnumerable<string> Layouts()
    {
        foreach (Type type in typeof(Native).Assembly.GetTypes())
        {
            if (!type.Name.StartsWith("yure_") || !type.IsLayoutSequential || type.GetFields().Length == 0)
                continue;
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free(); // Throws unless it is blittable.
            yield return $"sizeof({type.Name}) == {Marshal.SizeOf(type)}";
            foreach (var field in type.GetFields())
                yield return $"offsetof({type.Name}, {Regex.Replace(field.Name, @"_(\d)$", "[$1]")}) == {Marshal.OffsetOf(type, field.Name)}";
        }
    }

    static readonly Bone[] skeleton = Enumerable.Range(0, 4).Select(i => new Bone("髪" + i, i - 1, new yure_transform
    {
        translation = new Float3(0, -0.1f, 0),
        rotation = new Float4(0, 0, 0, 1),
        scale = new Float3(1, 1, 1),
    })).ToArray();

    static Rig Hair(string more = "", yure_axis_map? mirror = null)
    {
        string text = "{'chains': [{'name': 'hair', 'roots': ['髪1'], 'gravity': [5, -9, 0]}]" + more + "}";
        return new Rig(Encoding.UTF8.GetBytes(text.Replace('\'', '"')), skeleton, mirror, "hair.rig.json");
    }

    static readonly yure_transform[] pose = new yure_transform[4];
    static readonly Float3[] particles = new Float3[8];

    // Returns the last bone's place.
    static Float3 Play(Node node, int frames)
    {
        node.Frame.pose_space = Native.YURE_POSE_LOCAL;
        for (int frame = 0; frame < frames; ++frame)
        {
            for (int i = 0; i < pose.Length; ++i)
                pose[i] = skeleton[i].Rest;
            node.Evaluate(1 / 60.0, pose, particles);
        }
        return particles[2];
    }

    static void FilesAreReadAndMirrored()
    {
        var rig = Hair();
        Expect(rig.FindChain("hair") == 0 && rig.WrittenBones.SequenceEqual(new[] { 1, 2, 3 }), "the chain's bones");
        Expect(rig.ReadBones.Length == 4 && rig.GetParticle(2).bone == 3 && rig.ParticleCount <= 8, "its particles");
        float x = Play(new Node(rig), 20).x, image = Play(new Node(Hair("", Rig.NegatedX)), 20).x;
        Expect(x > 0.01f && Math.Abs(x + image) < 1e-5f, $"mirror images, not {x} and {image}");
        var warned = Hair(", 'mirror_axis': 'x', 'colliders': [{'bone': '髪0', 'shape': 'sphere', 'radius': 0.01}]");
        Expect(warned.Warnings.Any(warning => warning.Contains("mirroring does nothing")), "a warning");
        Expect(Refusal<YureException>(() => Hair(", 'chians': []")).Message.StartsWith("hair.rig.json:1"), "the file's name");
        Expect(Library.Settings(Encoding.UTF8.GetBytes("[Yure]\nMaxSubsteps=7")).max_substeps == 7, "the settings");
    }

    // The tip's place, once the first bone, or else the whole skeleton, has swung about.
    static Float3 TipAfterSwinging(Rig rig, bool movesBone)
    {
        var node = new Node(rig);
        yure_tuning tuning = node.GetTuning(0);
        tuning.world_damping_location = tuning.world_damping_rotation = 0.9f;
        node.SetTuning(0, tuning);
        node.Frame.pose_space = Native.YURE_POSE_LOCAL;
        for (int frame = 0; frame <= 30; ++frame)
        {
            for (int i = 0; i < pose.Length; ++i)
                pose[i] = skeleton[i].Rest;
            float swing = 0.3f * (float)Math.Sin(Math.PI * frame / 10);
            var turn = new Float4(0, (float)Math.Sin(swing), 0, (float)Math.Cos(swing));
            if (movesBone)
            {
                pose[0].translation.z = swing;
                pose[0].rotation = turn;
            }
            else
            {
                node.Frame.component.position.z = swing;
                node.Frame.component.rotation = turn;
            }
            node.Evaluate(1 / 60.0, pose, particles);
        }
        return particles[2];
    }

    static void AFileNamesTheBoneThatCarriesIt()
    {
        Float3 moved = TipAfterSwinging(Hair(), false), posed = TipAfterSwinging(Hair(), true);
        Float3 carried = TipAfterSwinging(Hair(", 'component': '髪0'"), true);
        Func<Float3, float> gap = tip => Math.Abs(tip.x - moved.x) + Math.Abs(tip.y - moved.y) + Math.Abs(tip.z - moved.z);
        Expect(gap(carried) < 1e-4f && gap(posed) > 0.01f, $"the sway of a moved skeleton, not {gap(carried)} from it, unlike {gap(posed)}");
    }

    static void AFrameMakesNoGarbage(Rig rig)
    {
        var node = new Node(rig, 3);
        var snapshot = new byte[node.SnapshotSize];
        long garbage = 0;
        for (int round = 0; round < 2; ++round) // The first compiles the methods.
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            node.Reset();
            node.WarmUp(5);
            node.SetAlpha(1);
            node.SetTuning(0, node.GetTuning(0));
            node.Save(snapshot);
            node.AddGust(new Float3(0, 0, 3), 0, 0.1f, 0);
            float gusted = Play(node, 5).z;
            node.Restore(snapshot);
            node.AddImpulse(new Float3(0, 0, -1));
            float hit = Play(node, 1).z;
            node.ResetChain(0);
            node.ShiftWorld(new Double3(0, 0, 0));
            node.AddBlast(new Double3(0, 0, -1), 5, 3);
            float blasted = Play(node, 3).z;
            Play(node, 500);
            uint steps = node.GetCounters().steps;
            garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect(gusted > 0.005f && hit < -0.001f && blasted > 0.01f && steps == 1, $"pushes, not {gusted}, {hit} and {blasted}");
        }
        Expect(garbage == 0, $"no garbage, not {garbage} bytes");
        long start = GC.GetAllocatedBytesForCurrentThread();
        node.ApplyPreset(null);
        GC.KeepAlive(new byte[100000]);
        Expect(GC.GetAllocatedBytesForCurrentThread() > start, "garbage to be counted");
    }

    static void MisuseThrowsAndHarmsNothing()
    {
        var rig = Hair();
        var node = new Node(rig);
        rig.Dispose();
        Expect(Play(node, 20).x > 0.01f, "a node to keep its rig");
        Expect(Refusal<YureException>(() => node.Evaluate(0, new yure_transform[2])).Message.Contains("bone_count"), "a short pose");
        Expect(Refusal<YureException>(() => node.SetAlpha(2)).Code == yure_result.YURE_ERROR_RANGE, "a range");
        node.Dispose();
        Refusal<ObjectDisposedException>(node.Reset);
        Refusal<ObjectDisposedException>(() => new Node(rig));
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void Main(string[] arguments)
    {
        Marshal.PrelinkAll(typeof(Native));
        File.WriteAllLines(arguments[1], Layouts().Select(claim => $"_Static_assert({claim}, \"{claim}\");"));
        ScenesGiveThePinnedHashes(File.ReadAllLines(arguments[0]));
        FilesAreReadAndMirrored();
        AFileNamesTheBoneThatCarriesIt();
        AFrameMakesNoGarbage(Hair());
        AFrameMakesNoGarbage(Hair(", 'component': '髪0'"));
        MisuseThrowsAndHarmsNothing();
    }
}
