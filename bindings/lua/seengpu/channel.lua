-- A bounded channel between coroutines.
--
-- A coroutine that has to wait yields, and tries again whenever it is resumed. The main one cannot
-- yield, so it resumes those that can go on until it can itself.

local raise = require("seengpu.errors").raise
local define = require("seengpu.signature").define

-- What each waiting coroutine waits for. Only its channel keeps it alive.
local waits, waits_so_far = setmetatable({}, {__mode = "k"}), 0

local function longest_ready()
    local found
    for waiter, wait in pairs(waits) do
        local can_go_on = coroutine.status(waiter) == "suspended" and wait.is_over()
        if can_go_on and (not found or wait.order < waits[found].order) then
            found = waiter
        end
    end
    return found
end

local function run_another(caller)
    local waiter = longest_ready()
    if not waiter then
        raise("value", "%s would wait for ever: no waiting coroutine can go on", caller)
    end
    local succeeded, err = coroutine.resume(waiter)
    if not succeeded then
        coroutine.close(waiter)
        error(err, 0)
    end
end

local function park(channel, is_over)
    local running = coroutine.running()
    waits_so_far = waits_so_far + 1
    waits[running], channel.waiters[running] = {is_over = is_over, order = waits_so_far}, true
    coroutine.yield()
    waits[running], channel.waiters[running] = nil, nil
end

local function wait_until(channel, caller, is_over)
    while not is_over() do
        if coroutine.isyieldable() then
            park(channel, is_over)
        else
            run_another(caller)
        end
    end
end

local function send(sender, chunk)
    local channel = sender._channel
    if chunk == nil then
        raise("type", "send: nil is not a chunk; close ends the channel")
    end
    wait_until(channel, "send", function()
        return channel.is_closed or channel.sent - channel.received < channel.capacity
    end)
    if channel.is_closed then
        raise("value", "send: the channel is closed")
    end
    channel.sent = channel.sent + 1
    channel.chunks[channel.sent] = chunk
end

local function recv(receiver)
    local channel = receiver._channel
    wait_until(channel, "recv", function()
        return channel.is_closed or channel.received < channel.sent
    end)
    if channel.received == channel.sent then
        return nil
    end
    channel.received = channel.received + 1
    local chunk = channel.chunks[channel.received]
    channel.chunks[channel.received] = nil
    return chunk
end

local function close(either_end)
    either_end._channel.is_closed = true
end

local Sender = {__name = "seengpu.sender", __close = close}
local Receiver = {__name = "seengpu.receiver", __close = close}
Sender.__index = define({}, {["send(chunk)"] = send, ["close()"] = close}, Sender)
-- recv ignores further arguments, so that `for chunk in rx.recv, rx` works.
Receiver.__index = define({}, {["recv(...)"] = recv, ["close()"] = close}, Receiver)

local function open(given)
    local capacity = math.type(given) and math.tointeger(given)
    if not capacity then
        raise("type", "a channel's capacity must be an integer, not %s", given)
    elseif capacity < 1 then
        raise("value", "a channel's capacity must be 1 or more, not %d", capacity)
    end
    local channel = {capacity = capacity, chunks = {}, sent = 0, received = 0, waiters = {}}
    return setmetatable({_channel = channel}, Sender), setmetatable({_channel = channel}, Receiver)
end

return {open = open, Sender = Sender, Receiver = Receiver}
