-- Lets Premake 4.3, the only version that Debian 12 packages, run our Premake 5 script.

workspace = solution
removefiles = excludes
os.target = os.get

-- Our script reads premake.api.scope.workspace, which is the workspace that is open.
premake.api = { scope = setmetatable({}, { __index = function() return solution() end }) }

-- Premake 4 matches bare words where Premake 5 has "prefix:word".
function filter(terms)
    local words = {}
    for index, term in ipairs(type(terms) == "table" and terms or { terms }) do
        words[index] = term:gsub("^%a+:", "")
    end
    configuration(words)
end

local function verb(set, values)
    return function(value)
        set(assert(values[value], "the Premake 4 shim lacks the value " .. value))
    end
end

cdialect = verb(buildoptions, { C11 = "-std=c11" })
warnings = verb(buildoptions, { Extra = { "-Wall", "-Wextra" } })
optimize = verb(flags, { On = "Optimize" })
symbols = verb(flags, { On = "Symbols" })
floatingpoint = verb(buildoptions, { Default = {}, Fast = "-ffast-math" })
pic = verb(buildoptions, { On = "-fPIC" })

-- Only the projects of Visual Studio and Xcode need these two.
function architecture() end
function externalincludedirs() end

function io.readfile(name)
    local file = io.open(name, "rb")
    if not file then return nil end
    local text = file:read("*a")
    file:close()
    return text
end

function io.writefile(name, text)
    local file = assert(io.open(name, "wb"))
    file:write(text)
    file:close()
end

-- The rest mends makefiles where Premake 4.3's differ from Premake 5's.

-- Link our own libraries by path: -lyure would take the shared one over the static one.
function premake.gcc.getlinkflags(config)
    local arguments = premake.getlinks(config, "siblings", "fullpath")
    for _, name in ipairs(premake.getlinks(config, "system", "basename")) do
        table.insert(arguments, "-l" .. name)
    end
    return arguments
end

-- Find our shared libraries beside each other. Do not strip, since profilers need the names.
local getldflags = premake.gcc.getldflags
function premake.gcc.getldflags(config)
    local kept = {}
    for _, flag in ipairs(getldflags(config)) do
        if flag ~= "-s" then table.insert(kept, flag) end
    end
    if config.kind == "SharedLib" and os.is("linux") then
        table.insert(kept, "-Wl,-rpath,'$$ORIGIN'")
    end
    return kept
end

local make_cpp, getbasename = premake.make_cpp, path.getbasename
function premake.make_cpp(project)
    -- Name objects by their whole path, so that two folders may each have a rig.c.
    function path.getbasename(file)
        if not file:find("%.c$") then return getbasename(file) end
        return (file:gsub("%.%./", ""):gsub("%.c$", ""):gsub("/", "."))
    end
    make_cpp(project)
    path.getbasename = getbasename

    -- A parallel make must create the folders first.
    io.printf("$(OBJECTS): | $(OBJDIR)")
    io.printf("$(TARGET): | $(TARGETDIR)")
end
