-- A flat list of statements with jumps, as a tree of `if`s and loops. A jump that none of those can
-- express leaves a named block.

local trace = require "seengpu.trace"

local LARGEST_INLINED = 40 -- terms; it bounds the nesting of parentheses

-- Expressions. Lua computes each step into a register, and steps that are used once go back into
-- their uses, if no statement lies between.

local function copy_of(term)
    local copy = {}
    for key, value in pairs(term) do
        copy[key] = value
    end
    return copy
end

local function count_uses(terms)
    for i, term in ipairs(terms) do
        term = term.stands_for or term
        if term.is_variable then
            term.uses = (term.uses or 0) + 1
        elseif not term.is_constant then -- Each use gets its own copy, to inline steps into.
            term = copy_of(term)
            count_uses(term)
        end
        terms[i] = term
    end
end

local function size_of(term)
    local size = 1
    for _, operand in ipairs(term) do
        size = size + size_of(operand)
    end
    return size
end

local function inline_steps(terms, before)
    for i = #terms, 1, -1 do
        local term, last = terms[i], before[#before]
        local is_step = term.is_variable and term.uses == 1 and not term.changes
            and not term.wish and not term.is_changed_in_part
        if is_step and last and last == term.assignment and size_of(last[1]) < LARGEST_INLINED then
            terms[i] = table.remove(before)[1]
        else
            inline_steps(term, before)
        end
    end
end

local function with_expressions(statements)
    local kept, result = {}, {}
    for _, statement in ipairs(statements) do
        if not (statement.kind == "assign" and statement.variable.stands_for) then
            count_uses(statement)
            kept[#kept + 1] = statement
        end
    end
    for _, statement in ipairs(kept) do
        inline_steps(statement, result)
        result[#result + 1] = statement
    end
    return result
end

-- Spans: the statements that a block, a loop or a `for` covers

local function find_spans(statements)
    local spans, of_label, open = {}, {}, {}
    local function add(span)
        spans[#spans + 1] = span
        return span
    end
    for at, statement in ipairs(statements) do
        local kind, label = statement.kind, statement.label or statement
        if kind == "label" and label.is_start then
            of_label[label] = add {kind = "loop", label = label, first = at, last = at}
        elseif kind == "jump" and label.is_start then
            of_label[label].last = at
        elseif kind == "jump" then
            of_label[label] = of_label[label] or add {kind = "block", label = label, first = at}
        elseif kind == "label" and of_label[label] then
            of_label[label].last = at
        elseif kind == "for" then
            open[#open + 1] = add {kind = "for", label = {}, head = statement, first = at}
        elseif kind == "end" then
            table.remove(open).last = at
        end
    end
    return spans
end

-- A block may start earlier, and a loop may end later. That makes the spans nest.
local function nest(spans)
    local has_changed = true
    while has_changed do
        has_changed = false
        for _, a in ipairs(spans) do
            for _, b in ipairs(spans) do
                if a.first < b.first and b.first <= a.last and a.last < b.last then
                    if b.kind == "block" then
                        b.first = a.first
                    elseif a.kind == "loop" then
                        a.last = b.last
                    else
                        trace.refuse("a kernel's goto cannot lead into a loop")
                    end
                    has_changed = true
                end
            end
        end
    end
    table.sort(spans, function(a, b)
        return a.first < b.first or (a.first == b.first and a.last > b.last)
    end)
end

local function tree_of(statements, spans)
    local at, next_span = 1, 1
    local function list_up_to(last)
        local list = {}
        while at <= last do
            local span, statement = spans[next_span], statements[at]
            if span and span.first == at then
                next_span = next_span + 1
                span.mark, span.body = statement.mark, list_up_to(span.last)
                list[#list + 1] = span
            else
                at = at + 1
                if statement.kind == "jump" and statement[1] then
                    local jump = {kind = "jump", label = statement.label, mark = statement.mark}
                    statement = {kind = "if", mark = statement.mark, yes = {jump}, no = {},
                        statement[1]}
                end
                local is_marker = statement.kind == "label" or statement.kind == "for"
                    or statement.kind == "end"
                list[#list + 1] = not is_marker and statement or nil
            end
        end
        return list
    end
    return list_up_to(#statements)
end

-- Simplifying

local function negated(condition)
    if condition.format == "not %s" then
        return condition[1]
    elseif condition.joins then
        local other = condition.joins == "and" and "or" or "and"
        return {format = "%s " .. other .. " %s", joins = other, mark = condition.mark,
            negated(condition[1]), negated(condition[2])}
    end
    return {format = "not %s", mark = condition.mark or "", condition}
end

local function tidy(branch)
    if #branch.yes == 0 then
        branch[1], branch.yes, branch.no = negated(branch[1]), branch.no, {}
    end
    local inner = #branch.yes == 1 and #branch.no == 0 and branch.yes[1]
    if inner and inner.kind == "if" and #inner.no == 0 then
        branch[1] = {format = "%s and %s", joins = "and", mark = inner.mark, branch[1], inner[1]}
        branch.yes = inner.yes
    end
end

local function leads_to(list, label)
    for _, each in ipairs(list) do
        if each.kind == "jump" and each.label == label then
            return true
        elseif leads_to(each.body or each.yes or {}, label) or leads_to(each.no or {}, label) then
            return true
        end
    end
    return false
end

local function with(labels, label)
    return setmetatable({[label] = true}, {__index = labels})
end

local function ends_in_jump_to(list, labels)
    return #list > 0 and list[#list].kind == "jump" and labels[list[#list].label]
end

local simplified

-- A loop's span ends with its last jump back, so it is left at its end.
local function simplify_loop(loop, after)
    if loop.kind == "loop" and not loop.exit then
        loop.exit = {}
        if not ends_in_jump_to(loop.body, {[loop.label] = true}) then
            table.insert(loop.body, {kind = "jump", label = loop.exit, mark = loop.mark})
        end
    end
    loop.exits = loop.exit and with(after, loop.exit) or after
    loop.body = simplified(loop.body, {[loop.label] = true})
end

-- `after` has the labels that the list's end leads to. It is worked through from there, so `rest`
-- is in reverse.
function simplified(list, after)
    local rest = {}
    while #list > 0 do
        local each, following = table.remove(list), rest[#rest]
        local here = not following and after
            or following.kind == "jump" and {[following.label] = true} or {}
        if each.kind == "block" then
            each.body = simplified(each.body, with(here, each.label))
        elseif each.body then
            simplify_loop(each, here)
        elseif each.kind == "if" then
            if following and #each.no == 0 and ends_in_jump_to(each.yes, after) then
                for i = #rest, 1, -1 do
                    each.no[#each.no + 1], rest[i] = rest[i], nil
                end
                here = after
            end
            each.yes, each.no = simplified(each.yes, here), simplified(each.no, here)
            tidy(each)
        end
        if each.kind == "block" and not leads_to(each.body, each.label) then
            table.move(each.body, 1, #each.body, #list + 1, list)
        elseif not (each.kind == "jump" and here[each.label]) then
            rest[#rest + 1] = each
        end
    end
    for i = #rest, 1, -1 do
        list[#list + 1] = rest[i]
    end
    return list
end

return function(statements, exit)
    statements = with_expressions(statements)
    local spans = find_spans(statements)
    nest(spans)
    return simplified(tree_of(statements, spans), {}), exit
end
