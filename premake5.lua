if not workspace then dofile("tools/scripts/premake/premake4.lua") end

-- The whole build. Sources are found by folder, so adding a file needs no change here.
-- Included from an engine's workspace, it adds only the libraries. See docs/building.md.

newoption {
    trigger = "yure-deps",
    value = "FOLDER",
    description = "Where cglm and jsmn are: a full path, with include/ in it",
}

newoption {
    trigger = "yure-only",
    value = "CONFIGURATION",
    description = "Write one configuration, to a folder of its own, so that several can build at once",
}

local only = _OPTIONS["yure-only"]
local standalone = not premake.api.scope.workspace
local major_version = io.readfile("include/yure/base.h"):match("YURE_VERSION_MAJOR (%d+)")

local function own_workspace()
    local names = only and { only } or { "release", "debug", "sanitize", "coverage", "fuzz" }
    workspace "yure"
    configurations(names)
    location("build/" .. (_ACTION or "") .. (only and "-" .. only or ""))

    filter "action:vs*"
        architecture "x86_64"

    for _, name in ipairs(names) do
        filter("configurations:" .. name)
            targetdir("build/" .. name)
            objdir("build/" .. name .. "/objects")
    end

    filter "configurations:release or coverage"
        optimize "On"
        defines "NDEBUG"

    filter "configurations:debug"
        symbols "On"

    filter { "configurations:sanitize or fuzz", "action:not vs*" }
        local sanitizers = "-fsanitize=address,undefined,float-cast-overflow"
        buildoptions { sanitizers, "-fno-sanitize-recover=all", "-fno-omit-frame-pointer" }
        -- These three double the time to compile, for faults that AddressSanitizer reports too.
        buildoptions "-fno-sanitize=null,pointer-overflow,object-size"
        buildoptions { "-O1", "-g1" } -- Line numbers for the reports. Full -g compiles far slower.
        linkoptions { sanitizers }
        defines "always_inline=" -- With every helper inlined, the kernels compile 3 times slower.

    filter { "configurations:fuzz", "action:not vs*" } -- Needs Clang.
        buildoptions "-fsanitize=fuzzer-no-link"

    filter { "configurations:coverage", "action:not vs*" }
        linkoptions "--coverage"

    filter "action:not vs*"
        buildoptions {
            "-Wpedantic", "-Wshadow", "-Wstrict-prototypes", "-Wmissing-prototypes", "-Wvla",
            "-Wformat-security", "-Wundef",
        }

    filter {}
end

local function c_project(name, project_kind, sources)
    project(name)
    kind(project_kind)
    language "C"
    cdialect "C11"
    warnings "Extra"
    files(sources)
    local folders = { "include", _OPTIONS["yure-deps"] and _OPTIONS["yure-deps"] .. "/include" }
    includedirs(folders)

    -- A fused multiply-add rounds once instead of twice, so only some processors would agree.
    floatingpoint "Default" -- and not an engine's "Fast"
    filter "action:not vs*"
        if name:find("%-static") or name:find("%-shared") then -- An engine may bring -ffast-math.
            buildoptions "-fno-fast-math"
            defines "YURE_EXACT_FLAGS"
        end
        buildoptions { "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden" }
    filter "action:xcode*" -- Xcode looks for <yure/yure.h> only among the external folders.
        externalincludedirs(folders)
    filter "action:vs*"
        buildoptions "/fp:precise"
        defines "_CRT_SECURE_NO_WARNINGS"
    filter "system:not windows"
        pic "On"
    filter {}
end

local function shared_library(name, sources, describe)
    c_project(name .. "-shared", "SharedLib", sources)
    targetname(name)
    defines "YURE_BUILD_SHARED"
    describe(true)
    filter "system:windows"
        implibname(name .. "-dll") -- NAME.lib is the static library.
    filter "system:not windows"
        links "m"
    filter { "system:linux", "action:gmake*" }
        local file = "lib" .. name .. ".so"
        linkoptions { "-Wl,-soname," .. file .. "." .. major_version }
        postbuildcommands("@ln -sf " .. file .. " $(TARGET)." .. major_version)
    filter {}
end

-- Declares NAME-static and NAME-shared, and calls `describe(shared)` in each.
local function library(name, sources, describe)
    c_project(name .. "-static", "StaticLib", sources)
    targetname(name)
    describe(false)
    shared_library(name, sources, describe)
end

local function libraries()
    library("yure", { "runtime/**.c", "runtime/**.h", "runtime/**.inl" }, function(shared)
        includedirs "runtime"
        if shared then -- The back ends export nothing and take half the time, so compile them once.
            for _, name in ipairs { "scalar", "sse2", "avx2", "neon", "wasm" } do
                removefiles("runtime/simd/" .. name .. ".c")
            end
            links "yure-static"
        end
        filter "action:not vs*"
            buildoptions { "-Wconversion", "-Wno-sign-conversion" }
        if standalone then
            filter { "configurations:coverage", "action:not vs*" }
                buildoptions { "--coverage", "-O1" }
                defines "always_inline="
        end
        filter {}
    end)

    library("yure-config", { "tools/config/**.c", "tools/config/**.h" }, function(shared)
        includedirs "tools"
        if shared then
            links "yure-shared"
        end
    end)

    -- For editors. Its names have no prefix, so only the shared library over it is installed.
    c_project("yure-authoring", "StaticLib", { "tools/authoring/**.c", "tools/authoring/**.h" })
    includedirs "tools"

    shared_library("yure-fit", { "tools/authoring/rigs/fit.c", "tools/authoring/skin.c" }, function()
        includedirs "tools"
        links { "yure-authoring", "yure-config-static", "yure-shared" }
        filter "system:linux"
            linkoptions "-Wl,--exclude-libs,ALL"
        filter {}
    end)
end

-- The tool and the tests use POSIX, and name headers from tools/: "config/text.h".
local function tool_project(name, project_kind, sources, own_libraries)
    c_project(name, project_kind, sources)
    includedirs { "tools", "build/generated" }
    defines { "_XOPEN_SOURCE=700", "_DEFAULT_SOURCE" }
    if project_kind == "ConsoleApp" then
        links(own_libraries or {})
        links { "yure-commands", "yure-formats", "yure-authoring", "yure-config-static", "yure-static" }
        links { "meshoptimizer", "jansson", "csv", "m", "dl", "pthread" }
        if not (os.getenv("CC") or ""):find("clang") then -- Clang does this by itself.
            filter "configurations:sanitize" -- The tests start thousands of processes.
                linkoptions { "-static-libasan", "-static-libubsan" }
            filter {}
        end
    end
end

local function tool_and_tests()
    local embed = dofile("tools/scripts/premake/embed.lua")
    embed("tools", { "cli/**.html", "cli/**.css", "cli/**.js", "cli/**.json" }, "build/generated")

    tool_project("yure-formats", "StaticLib", { "tools/formats/**.c" })

    -- All of the tool but main(), so that the tests can link it.
    tool_project("yure-commands", "StaticLib", { "tools/cli/**.c", "tools/bench/*.c" })
    removefiles "tools/cli/main.c"

    tool_project("yure", "ConsoleApp", { "tools/cli/main.c" })

    c_project("yure-reference", "ConsoleApp", { "tools/reference/*.c" })
    includedirs "tools"
    defines "_XOPEN_SOURCE=700"
    links { "yure-config-static", "yure-static", "m" }

    c_project("yure-scenes", "ConsoleApp", { "tests/cross/*.c" })
    includedirs "tests"
    links { "yure-static", "m" }

    local helpers, tests = {}, {}
    for _, folder in ipairs { "support", "runtime", "config", "corpus", "authoring", "formats", "cli" } do
        for _, file in ipairs(os.matchfiles("tests/" .. folder .. "/**.c")) do
            table.insert(file:find("/test_[^/]*$") and tests or helpers, file)
        end
    end
    local function test_project(flags, ...)
        tool_project(...)
        includedirs "tests"
        buildoptions(flags)
        filter "configurations:sanitize"
            defines "YURE_TEST_SANITIZED"
        filter {}
    end

    -- Tests take longer to optimise than to run, and their helpers longer to run than the product.
    test_project({ "-O2", "-fno-sanitize=all" }, "yure-test-helpers", "StaticLib", helpers)
    test_project("-O0", "yure-tests", "ConsoleApp", tests, "yure-test-helpers")
    links "criterion"
end

-- A program for each target. It searches in the configuration "fuzz", and elsewhere replays files.
local function fuzzers()
    tool_project("yure-fuzz-helpers", "StaticLib", {
        "tests/fuzz/support/*.c", "tests/cross/character.c", "tests/cross/rig_scenes.c",
    })
    includedirs "tests"
    if only == "fuzz" then removefiles "tests/fuzz/support/replay.c" end

    for _, file in ipairs(os.matchfiles("tests/fuzz/fuzz_*.c")) do
        tool_project(path.getbasename(file), "ConsoleApp", { file }, "yure-fuzz-helpers")
        includedirs { "tests", "runtime" }
        if only == "fuzz" then linkoptions "-fsanitize=fuzzer" end
    end
end

if standalone then own_workspace() end
libraries()
if standalone and os.target() ~= "windows" then
    tool_and_tests()
    if only == "fuzz" or only == "sanitize" then fuzzers() end
end
