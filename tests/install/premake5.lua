if not workspace then dofile("yure/tools/scripts/premake/premake4.lua") end

-- An engine that has Yure's source in its folder yure/, and builds it as one of its own projects.
workspace "engine"
    configurations { "Shipping" }
    location "premake"

dofile "yure/premake5.lua"

project "sway"
    kind "ConsoleApp"
    language "C++"
    targetdir "premake"
    files "sway.cpp"
    includedirs "yure/include"
    links { "yure-static", "m" }
