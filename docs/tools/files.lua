-- Files and commands. Paths are relative to the project's root, which is the working folder.
local problems = require 'problems'
local text = require 'text_tools'
local files = {}

files.build = os.getenv('BUILD') or 'build'
files.theme = os.getenv('BOOK_TOOLS') .. '/../theme'

function files.exists(path)
  local file = io.open(path)
  return file ~= nil and file:close()
end

-- The file's bytes, or nil if there is no such file.
function files.bytes(path)
  local file = io.open(path, 'rb')
  if not file then return nil end
  local bytes = file:read('a')
  file:close()
  return bytes
end

function files.read(path)
  local bytes = files.bytes(path) or problems.fail('there is no file %s', path)
  local _, bad = utf8.len(bytes)
  if bad or bytes:find('\0', 1, true) then
    local line = select(2, bytes:sub(1, bad or 1):gsub('\n', '')) + 1
    problems.fail('line %d of %s is not UTF-8 text: save the file again as UTF-8', line, path)
  end
  return (bytes:gsub('^\u{FEFF}', ''):gsub('\r\n?', '\n'))
end

function files.write(path, bytes)
  if files.bytes(path) == bytes then return end
  local folder = pandoc.path.directory(path)
  if not files.exists(folder) then pandoc.pipe('mkdir', { '-p', folder }, '') end
  local file = assert(io.open(path, 'wb'))
  assert(file:write(bytes))
  assert(file:close())
end

-- A shell command's output, standard error included, and its exit status.
function files.run(command)
  local pipe = assert(io.popen('(' .. command .. ') 2>&1 </dev/null'))
  local output = pipe:read('a')
  local _, _, status = pipe:close()
  return output, status
end

function files.glob(patterns)
  local found = files.run('LC_ALL=C; for f in ' .. patterns .. '; do [ -e "$f" ] && echo "$f"; done')
  return found == '' and pandoc.List() or text.lines(found)
end

-- The path that `target` means when it is written in the file `from`.
function files.resolve(from, target)
  local parts = {}
  for part in (pandoc.path.directory(from) .. '/' .. target):gmatch('[^/]+') do
    if part == '..' and #parts > 0 and parts[#parts] ~= '..' then
      parts[#parts] = nil
    elseif part ~= '.' then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, '/')
end

-- "03-vector-add" for chapters/03-vector-add.md; nil for a page that is not a lesson.
function files.topic(page)
  return page:match('^chapters/(%d%d%-[^/]+)%.md$')
end

return files
