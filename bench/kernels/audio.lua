-- Fletcher's checksum of n samples of noise that are filtered, clipped and cut to bytes.
-- Takes n as its argument and prints the checksum.

local function run(n)
  local noise, level, a, b = 1, 0, 0, 0
  for _ = 1, n do
    noise = (noise * 25173 + 13849) & 0xffff
    level = (((noise ~ 0x8000) - 0x8000) * 5 + level * 13) // 16
    if level < -32768 then level = -32768 elseif level > 32767 then level = 32767 end
    a = (a + (level >> 8 & 0xff)) % 255
    b = (b + a) % 255
  end
  return b << 8 | a
end

print(run(math.tointeger(tonumber(arg[1]))))
