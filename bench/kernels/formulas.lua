-- The sum of the values of n expression trees, each of which is built, evaluated twice and freed.
-- Takes n as its argument and prints the checksum.

local NUMBER <const>, VARIABLE <const>, SUM <const>, PRODUCT <const> = 1, 2, 3, 4

local function grow(depth, seed)
  local first_kind = seed & 4 == 0
  if depth == 0 then return first_kind and { NUMBER, seed } or { VARIABLE } end
  return { first_kind and SUM or PRODUCT, grow(depth - 1, seed * 3), grow(depth - 1, seed + depth) }
end

local function value(expr, x)
  local kind = expr[1]
  if kind == NUMBER then return expr[2] end
  if kind == VARIABLE then return x end
  if kind == SUM then return value(expr[2], x) + value(expr[3], x) end
  return value(expr[2], x) * value(expr[3], x)
end

local function run(n)
  local sum = 0
  for i = 0, n - 1 do
    local tree = grow(8, i)
    sum = sum + value(tree, value(tree, 1))
  end
  return sum
end

print(run(math.tointeger(tonumber(arg[1]))))
