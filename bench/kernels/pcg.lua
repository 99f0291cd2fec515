-- The sum of n numbers below a bound, from a generator with 128 bits of state.
-- Takes n as its argument and prints the checksum.

-- Lua has 64 bits, so the high half of a product comes from four of 32.
local function high_product(a, b)
  local a0, a1, b0, b1 = a & 0xffffffff, a >> 32, b & 0xffffffff, b >> 32
  local middle = a1 * b0 + (a0 * b0 >> 32)
  return a1 * b1 + (middle >> 32) + (a0 * b1 + (middle & 0xffffffff) >> 32)
end

local function run(n)
  local high, low, sum, below = 0, 42, 0, math.ult
  for _ = 1, n do
    high = high * 0x4385DF649FCCF645 + low * 0x2360ED051FC65DA4 + high_product(low, 0x4385DF649FCCF645) + 0x5851F42D4C957F2D
    low = low * 0x4385DF649FCCF645 + 0x14057B7EF767814F
    if below(low, 0x14057B7EF767814F) then high = high + 1 end
    sum = sum + high_product(high ~ low, 1000000000039)
  end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
