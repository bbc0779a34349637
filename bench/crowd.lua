-- wrk's script: each request comes from the next shopper in a file of tokens, and goes to the next path.
-- Arguments: the file, the number of shoppers, the method, "keys" or "-", the ports, the number of threads, then the paths.

local threads = 0

function setup(thread)
  thread:set("position", threads)
  threads = threads + 1
end

local width = 33 -- a token and its newline
local tokens, shoppers, stride, heads, keys
local sent = 0

function init(args)
  local file = assert(io.open(args[1], "rb"))
  tokens, shoppers, keys = file:read("*a"), tonumber(args[2]), args[4] == "keys"
  file:close()

  local ports = {}
  for port in args[5]:gmatch("%d+") do ports[#ports + 1] = port end
  wrk.thread.addr = wrk.lookup("127.0.0.1", ports[position % #ports + 1])[1]
  stride = tonumber(args[6])

  heads = {}
  for i = 7, #args do
    heads[#heads + 1] = args[3] .. " " .. args[i] .. " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\nAuthorization: "
  end
end

function request()
  local turn = sent * stride + position
  local at = turn % shoppers * width
  sent = sent + 1
  local tail = keys and "\r\nIdempotency-Key: 6f9619ff-8b86-4d01-b42d-" .. (100000000000 + turn) .. "\r\n\r\n" or "\r\n\r\n"
  return heads[sent % #heads + 1] .. tokens:sub(at + 1, at + width - 1) .. tail
end

-- Times are in nanoseconds.
function done(summary, latency)
  local e = summary.errors
  io.write(string.format("\nresult %d %d %d %d %d\n", summary.requests - e.status, e.status + e.connect + e.read + e.write + e.timeout,
    summary.duration * 1000, latency:percentile(50) * 1000, latency:percentile(99) * 1000))
end
