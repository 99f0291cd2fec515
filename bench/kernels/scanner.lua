-- The words and the values of the numbers in n characters of made-up text.
-- Takes n as its argument and prints the checksum.

local function run(n)
  local random, total, number, state = 1, 0, 0, 0
  for _ = 1, n do
    random = random * 6364136223846793005 + 1
    local c = random >> 59
    if state == 1 then
      if c >= 26 then total, state = total + 1, 0 end
    elseif state == 2 then
      if c < 10 then number = number * 10 + c else total, state = total + number, 0 end
    elseif c < 10 then
      number, state = c, 2
    elseif c < 26 then
      state = 1
    end
  end
  return total
end

print(run(math.tointeger(tonumber(arg[1]))))
