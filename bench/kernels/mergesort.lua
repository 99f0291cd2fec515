-- A checksum of n numbers after a merge sort that gives each run a new array.
-- Takes n as its argument and prints the checksum.

local function merge(left, right, out)
  local lefts, rights, i, j = #left, #right, 1, 1
  for k = 1, lefts + rights do
    if j > rights or i <= lefts and left[i] <= right[j] then
      out[k], i = left[i], i + 1
    else
      out[k], j = right[j], j + 1
    end
  end
end

local function sorted(items, from, count)
  if count == 1 then return { items[from] } end
  local result, half = {}, count // 2
  merge(sorted(items, from, half), sorted(items, from + half, count - half), result)
  return result
end

local function run(n)
  local items, random, sum = {}, 1, 0
  for i = 1, n do
    random = (random * 1664525 + 1013904223) & 0xffffffff
    items[i] = random >> 8
  end
  local result = sorted(items, 1, n)
  for i = 1, n do sum = sum * 31 + result[i] end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
