-- Turns each file FROM/NAME that matches a pattern into TO/NAME.inc: its bytes and a final 0, as
-- the items of a C array. MSVC limits the length of a string, but not of an array.
--
--     static const char page[] = {
--     #include "cli/report/page.html.inc"
--     };

local function array_items(text)
    local items = text:gsub(".", function(character)
        return string.format("'\\x%02x',%s", character:byte(), character == "\n" and "\n" or "")
    end)
    return items .. "0\n"
end

return function(from, patterns, to)
    for _, pattern in ipairs(patterns) do
        for _, source in ipairs(os.matchfiles(from .. "/" .. pattern)) do
            local target = to .. "/" .. source:sub(#from + 2) .. ".inc"
            local items = array_items(io.readfile(source))
            -- An untouched file is not compiled again.
            if io.readfile(target) ~= items then
                os.mkdir(path.getdirectory(target))
                io.writefile(target, items)
            end
        end
    end
end
