-- Finds what a piece of code in a page names that the course has and a hand-out lacks. The hand-out
-- is the working folder.
local exercises = require 'exercises'
local files = require 'files'
local text = require 'text_tools'

local FOLDERS =
  text.words('bench chapters checker common docs exercises grader kernels packaging solutions stacker tests')
local PROGRAMS = text.words('clstack clbench')
local GOALS = text.words(files.read('mk/goals.txt'))

local function has(chapter, number)
  return exercises.all():find_if(function(exercise)
    return exercise.chapter == tonumber(chapter) and (number == '' or exercise.number == tonumber(number))
  end) ~= nil
end

local function find_exercises(code, found)
  for _, form in ipairs { 'CH=(%d+) ?E?X?=?(%d*)', 'exercises/(%d+)[%a-]+/(%d*)' } do
    for chapter, number in code:gmatch(form) do
      if not has(chapter, number) then
        found:insert(number == '' and 'chapter ' .. tonumber(chapter) or ('exercise %d.%d'):format(chapter, number))
      end
    end
  end
end

local function find_files(code, found, course)
  for word in code:gmatch('[%w_./-]+') do
    local path = word:gsub('^[./]+', ''):gsub('%.$', '')
    local folder = path:match('^(%a+)/')
    -- Of stacker/, chapter 5 takes only the sample scene.
    local is_here = files.exists(path) and path ~= 'stacker/'
    if folder == 'solutions' or word == 'solutions' and code:find('FROM=solutions', 1, true) then
      found:insert('the answers in `solutions/`')
    elseif FOLDERS:includes(folder) and not is_here and files.exists(course .. '/' .. path)
      and not path:match('^exercises/%d') then
      found:insert('`' .. path .. '`')
    end
  end
end

local function find_commands(code, found)
  for _, program in ipairs(PROGRAMS) do
    if code:find('%f[%w]' .. program .. '%f[%W]') then found:insert('`' .. program .. '`') end
  end
  for _, form in ipairs { '^[%s$]*make (%l[%w/-]*)', 'sudo make (%l[%w/-]*)', '&& make (%l[%w/-]*)' } do
    local goal = code:match(form)
    if goal and not GOALS:includes(goal) then found:insert('`make ' .. goal .. '`') end
  end
  for command in code:gmatch('%f[%w.]clbook (%l[%l-]*)') do
    if command ~= 'help' and not files.exists(('grader/cli/%s.c'):format(command:gsub('-', '_'))) then
      found:insert('`clbook ' .. command .. '`')
    end
  end
end

-- Returns their names as Markdown, perhaps with repeats. `course` is the whole course's folder.
return function(code, course)
  local found = pandoc.List()
  find_commands(code, found)
  find_exercises(code, found)
  find_files(code, found, course)
  return found
end
