-- Reserves a run of IDs. Running it twice only leaves a gap.
-- KEYS: the state of the series.
-- ARGV: how many; a random number below 2^31; the highest second and sequence that the caller
--       has seen; the first and last second of its epoch; anything, if it distrusts the state.
-- Returns the second and sequence of the run's last ID (apart, because Lua's numbers are
-- doubles), or a second outside the epoch and 0.
local count, random = tonumber(ARGV[1]), tonumber(ARGV[2])
local seenSecond, seenSequence = tonumber(ARGV[3]), tonumber(ARGV[4])
local time = redis.call('TIME')
local now = tonumber(time[1])
if now < tonumber(ARGV[5]) then
  return {now, 0}
end

local state = redis.call('HMGET', KEYS[1], 'second', 'sequence', 'clock', 'server')
local second, sequence = tonumber(state[1] or 0), tonumber(state[2] or 0)
local distrust = ARGV[7]
if second < seenSecond or (second == seenSecond and sequence < seenSequence) then
  second, sequence, distrust = seenSecond, seenSequence, true
end

-- A promoted replica may know this script already. INFO tells, but it is costly and may be forbidden.
local server = state[4] or ''
if distrust or state[3] ~= time[1] then
  local info = redis.pcall('INFO', 'replication')
  local current = type(info) == 'string' and string.match(info, 'master_replid:(%x+)') or server
  distrust, server = distrust or current ~= server, current
end

if distrust then
  -- IDs may be out that nobody here knows of. Move one second ahead of the clock, to a start that
  -- grows with its microseconds faster than IDs are taken: that also clears earlier moves like this.
  local step = 2147
  local start = tonumber(time[2]) * step
  if second <= now or (second == now + 1 and sequence < start) then
    second, sequence = now + 1, start + random % step
  else
    second, sequence = second + 1, random
  end
elseif second < now then
  second, sequence = now, random
elseif sequence + count > 4294967295 then
  second, sequence = second + 1, random
end
if second > tonumber(ARGV[6]) then
  return {second, 0}
end

sequence = sequence + count
redis.call('HSET', KEYS[1], 'second', second, 'sequence', sequence, 'clock', time[1], 'server', server)
return {second, sequence}
