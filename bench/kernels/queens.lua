-- The ways to place 6 queens on a board of 6 rows and n columns.
-- Takes n as its argument and prints the checksum.

local function distance(a, b)
  if a < b then return b - a end
  return a - b
end

local function attacks(row, column, other_row, other_column)
  return column == other_column or distance(row, other_row) == distance(column, other_column)
end

local function is_safe(board, row, column, from)
  return from == row or not attacks(row, column, from, board[from]) and is_safe(board, row, column, from + 1)
end

local function place(board, row, columns)
  if row == 7 then return 1 end
  local ways = 0
  for column = 1, columns do
    if is_safe(board, row, column, 1) then
      board[row] = column
      ways = ways + place(board, row + 1, columns)
    end
  end
  return ways
end

local function run(n)
  return place({}, 1, n)
end

print(run(math.tointeger(tonumber(arg[1]))))
