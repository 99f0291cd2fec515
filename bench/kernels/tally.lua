-- How often each of n numbers had come before it, in all, among 1,024 that are possible.
-- Takes n as its argument and prints the checksum.

local function run(n)
  local keys, counts, random, sum = {}, {}, 1, 0
  for _ = 1, n do
    random = random * 6364136223846793005 + 1
    keys[#keys + 1] = (random >> 54) * 1000003
  end
  for i = 1, #keys do
    local key = keys[i]
    local seen = counts[key] or 0
    counts[key] = seen + 1
    sum = sum + seen
  end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
