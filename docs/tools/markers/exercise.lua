-- <!-- exercise 3.1 -->: an exercise's contract, command and hints.
local exercises = require 'exercises'
local files = require 'files'
local problems = require 'problems'
local text = require 'text_tools'

-- A manifest's text is plain but for `code`, so nothing else in it may act as Markdown.
local function as_markdown(plain)
  local pieces = text.split(plain, '`')
  for index = 1, #pieces, 2 do pieces[index] = pieces[index]:gsub('[\\*_<$&[]', '\\%0') end
  return (table.concat(pieces, '`'):gsub('([^\n])\n%f[^\n]', '%1\\\n'))
end

local function first_comment(path)
  local comment = files.read(path):match('^%s*/%*(.-)%*/')
  return comment and text.trim(comment:gsub('\n %* ?', '\n'))
end

-- A student's edits to exercises/ must not make the book stale, so this reads the solution,
-- from which the skeleton and its first comment are generated.
local function contracts(exercise)
  local parts = pandoc.List()
  local folder = pandoc.path.directory(exercise.manifest)
  for _, path in ipairs(files.glob(('%s/host.c %s/kernel.cl'):format(folder, folder))) do
    local contract = first_comment(path)
    if contract then
      parts:insert(('`%s/%s`'):format(exercise.folder, pandoc.path.filename(path)))
      parts:insert(text.fenced('text', contract))
    end
  end
  if #parts == 0 then problems.fail('no file of exercise %s starts with a comment', exercise.id) end
  return parts
end

return function(marker)
  local exercise = exercises.find(marker[1])
  local parts = pandoc.List { ('### Exercise %s: %s'):format(exercise.id, as_markdown(exercise.get('title'))) }
  parts:extend(contracts(exercise))
  parts:insert(text.fenced('sh', ('%s    # %s points'):format(exercise.command('check'), exercise.get('points'))))
  for number = 1, 3 do
    parts:insert(('<details><summary>Hint %d</summary>\n\n%s\n\n</details>'):format(
      number, as_markdown(exercise.get('hint' .. number))))
  end
  return table.concat(parts, '\n\n') .. '\n'
end
