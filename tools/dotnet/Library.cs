using System;
using System.Runtime.InteropServices;
using System.Text;
using static Yure.Native;

namespace Yure
{
    public struct Float3
    {
        public float x, y, z;

        public Float3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Float4
    {
        public float x, y, z, w;

        public Float4(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }
    }

    public struct Double3
    {
        public double x, y, z;

        public Double3(double x, double y, double z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    /// <summary>A refused call. It has changed nothing.</summary>
    public sealed class YureException : Exception
    {
        public yure_result Code { get; }

        internal YureException(yure_result code, string message) : base(message)
        {
            Code = code;
        }
    }

    /// <summary>The native library, which holds the runtime and the config library.</summary>
    public static unsafe class Library
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        internal const string Name = "__Internal";
#else
        internal const string Name = "yure_native";
#endif

        public static Version Version => new Version(Marshal.PtrToStringUTF8((IntPtr)yure_version()));

        /// <summary>The project's default settings, with those of an .ini file over them.</summary>
        public static yure_settings Settings(ReadOnlySpan<byte> ini = default(ReadOnlySpan<byte>))
        {
            yure_settings settings;
            yure_error error;
            yure_settings_init(&settings, (UIntPtr)sizeof(yure_settings));
            fixed (byte* bytes = &MemoryMarshal.GetReference(ini))
            {
                yure_source source = Source(bytes, ini.Length);
                Check(yure_settings_read(&source, &settings, &error), &error);
            }
            return settings;
        }

        internal static void CheckVersion()
        {
            if (Version.Major != YURE_VERSION_MAJOR || Version.Minor < YURE_VERSION_MINOR)
                throw new YureException(yure_result.YURE_ERROR_UNSUPPORTED,
                    $"these scripts are for Yure {YURE_VERSION_MAJOR}.{YURE_VERSION_MINOR}, and {Name} is {Version}; take both from one release");
        }

        internal static void Check(yure_result result, yure_error* error)
        {
            if (result != yure_result.YURE_OK)
                throw new YureException(result, Marshal.PtrToStringUTF8((IntPtr)error->message));
        }

        internal static yure_source Source(byte* bytes, int count)
        {
            yure_source source;
            yure_source_init(&source, (UIntPtr)sizeof(yure_source));
            source.bytes = bytes;
            source.byte_count = (UIntPtr)count;
            return source;
        }

        internal static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');
    }
}
