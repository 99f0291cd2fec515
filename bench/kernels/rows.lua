-- A checksum of a 16 x 8 grid after n rounds that each mix one row into another.
-- Takes n as its argument and prints the checksum.

local function weigh(row)
  local hash = 1
  for i = 1, 8 do hash = hash * 33 ~ row[i] end
  return hash & 0xffffffff
end

local function stir(row, carry)
  for i = 1, 8 do
    local sum = row[i] + carry & 0xffffffff
    row[i], carry = sum, sum >> 3
  end
end

local function run(n)
  local grid, sum = {}, 0
  for i = 1, 16 do grid[i] = { 0, 0, 0, 0, 0, 0, 0, 0 } end
  for t = 0, n - 1 do
    local weight = weigh(grid[t % 16 + 1])
    stir(grid[(weight >> 28) + 1], weight)
    sum = sum + weight
  end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
