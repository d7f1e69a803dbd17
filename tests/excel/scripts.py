def double_click(windows, script):
    return windows.run("cmd", "/c", script.name, cwd=script.parent)
