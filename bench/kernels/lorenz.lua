-- A point of the Lorenz attractor after n steps of the midpoint method.
-- Takes n as its argument and prints the checksum.

local function slope(x, y, z)
  return 10.0 * (y - x), x * (28.0 - z) - y, x * y - 2.625 * z
end

local function run(n)
  local h <const>, half <const>, floor = 0.00390625, 0.001953125, math.floor
  local x, y, z, sum = 1.0, 1.0, 1.0, 0
  for _ = 1, n do
    local dx, dy, dz = slope(x, y, z)
    dx, dy, dz = slope(x + half * dx, y + half * dy, z + half * dz)
    x, y, z = x + h * dx, y + h * dy, z + h * dz
    if x > y then sum = sum + floor(z * 1000.0) end
  end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
