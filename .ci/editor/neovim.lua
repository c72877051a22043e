-- Uses the language server as an author would, in a copy of fixtures/product. An emoji stands before each cursor, since
-- it is four bytes and two UTF-16 units wide.
--
--   nvim --clean -l neovim.lua SETUP.lua ENCODING
local setup, encoding = arg[1], arg[2]

local function eventually(what, holds)
  assert(vim.wait(60000, holds, 10), 'timed out waiting for ' .. what)
  io.stdout:write(('ok  %s: %s\n'):format(encoding, what))
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

local function put_cursor_on(word)
  assert(vim.fn.search([[😀 .*\zs]] .. word, 'cw') > 0, word .. ' is not in the buffer')
end

vim.cmd('filetype on')
vim.o.report, vim.o.showmode = 9999, false
dofile(setup)
vim.lsp.config('docugraph', { capabilities = { general = { positionEncodings = { encoding } } } })

vim.cmd.edit('docs/tasks/BE-02_auth-logout.md')
local logout = vim.api.nvim_get_current_buf()
eventually('the server attaches', function()
  local client = vim.lsp.get_clients({ bufnr = logout })[1]
  return client and client.initialized and client.offset_encoding == encoding
end)

press('Go<CR>😀 See [this](gone.md), 😀 then BE-01.<Esc>')
eventually('a diagnostic in unsaved text', function()
  local found = vim.diagnostic.get(logout)[1]
  return found and found.code == 'broken-link'
    and vim.api.nvim_buf_get_text(logout, found.lnum, found.col, found.end_lnum, found.end_col, {})[1] == 'gone.md'
end)

put_cursor_on('gone')
press('ct)be-01_auth-login.md<Esc>')
eventually('the diagnostic follows the edit', function()
  return (vim.diagnostic.get(logout)[1] or {}).code == 'stale-link'
end)
vim.lsp.buf.code_action({ apply = true, context = { only = { 'quickfix' } } })
eventually('a quick fix', function()
  return text_of(logout):find('😀 See [this](BE-01_auth-login.md),', 1, true) and #vim.diagnostic.get(logout) == 0
end)

put_cursor_on([[BE-01\.]])
vim.lsp.buf.hover()
eventually('hover', function()
  local window = vim.b[logout].lsp_floating_preview
  local shown = window and text_of(vim.api.nvim_win_get_buf(window)) or ''
  return shown:find('BE-01 Sign-in endpoint', 1, true) and shown:find('TODO', 1, true)
end)
vim.cmd.fclose()

vim.lsp.buf.definition()
eventually('definition', function()
  return vim.fn.expand('%:t') == 'BE-01_auth-login.md' and vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 4 })
end)

-- A script cannot wait in Insert mode, so this asks for the completions and applies the first.
vim.api.nvim_set_current_buf(logout)
press('Go😀 Later comes fe-0.<Esc>')
local place = vim.lsp.util.make_position_params(0, encoding)
local first = vim.lsp.get_clients()[1]:request_sync('textDocument/completion', place, 60000, logout).result.items[1]
vim.lsp.util.apply_text_edits({ first.textEdit }, logout, encoding)
eventually('completion', function()
  return vim.api.nvim_get_current_line() == '😀 Later comes FE-01.' and first.detail == 'Sign-in form'
end)

put_cursor_on([[BE-01\.]])
vim.lsp.buf.rename('BE-41')
eventually('a rename across files', function()
  return text_of(logout):find('😀 See [this](BE-41_auth-login.md), 😀 then BE-41.', 1, true)
end)
vim.cmd('silent wall')
eventually('the saved files have the new ID', function()
  local function saved(file)
    return table.concat(vim.fn.readfile('docs/' .. file), '\n')
  end
  return saved('tasks/BE-41_auth-login.md'):find('id: BE-41', 1, true)
    and saved('tasks/FE-01_sign-in-form.md'):find('[IX-01, BE-41]', 1, true)
    and saved('stories/US-01_sign-in.md'):find('[BE-41](../tasks/BE-41_auth-login.md)', 1, true)
    and not vim.uv.fs_stat('docs/tasks/BE-01_auth-login.md')
end)
