if not workspace then dofile("yure/tools/scripts/premake/premake4.lua") end

-- An engine that has Yure's source in its folder yure/, and builds it as one of its own projects.
workspace "engine"
    configurations { "Shipping" }
    location "premake"
    floatingpoint "Fast"

dofile "yure/premake5.lua"

project "sway"
    kind "ConsoleApp"
    language "C++"
    targetdir "premake"
    buildoptions "-fno-fast-math" -- Its own arithmetic is compared with other builds'.
    files "sway.cpp"
    includedirs "yure/include"
    links { "yure-static", "m" }
