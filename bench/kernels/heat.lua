-- The heat in a rod of 66 cells after n steps, with a source that moves along it.
-- Takes n as its argument and prints the checksum.

local function run(n)
  local rod, next, sum = {}, {}, 0
  for i = 1, 66 do rod[i], next[i] = 0, 0 end
  for t = 0, n - 1 do
    local source = t % 64 + 2
    sum = sum + rod[source]
    rod[source] = rod[source] + 100000
    for i = 2, 65 do next[i] = rod[i - 1] + rod[i + 1] + rod[i] * 2 >> 2 end
    rod, next = next, rod
  end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
