-- wrk's script. Its argument goes before each path.
local requests, at = {}, 0

function init(args)
  -- Enough tenants that no cache of the latest URL can answer for them.
  local resources = { 'users', 'teams', 'repos' }
  for index = 1, 101 do
    local path = ('/orgs/org%d/%s/%d?page=1'):format(index, resources[index % 3 + 1], index)
    requests[index] = wrk.format('GET', (args[1] or '') .. path)
  end
end

function request()
  at = at % #requests + 1
  return requests[at]
end
