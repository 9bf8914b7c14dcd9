std = "lua54"
max_line_length = 100
exclude_files = {"build", "build.luarocks"}

files["tests/embedding"] = {read_globals = {"host"}}
files["tests/lua"] = {std = "+busted"}
files["bindings/lua/seengpu/meta"] = {unused = false} -- declarations, with no bodies
