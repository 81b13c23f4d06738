"""The messages of `agent install`."""

from papertaste.i18n import Text, verbatim

HELP_AGENT = Text("Connect a coding agent to papertaste.", "把编程智能体连接到 papertaste。")
HELP_INSTALL = Text(
    "Add the MCP server and the skills to a project.", "为项目添加 MCP 服务器和技能文件。"
)
HELP_FOR = Text(
    "The client; may be repeated. Default: the clients that the project already uses, or else all.",
    "客户端，可重复指定。默认为项目中已在使用的客户端；若没有则为全部。",
)
HELP_PROJECT = Text(
    "The project's folder; by default the current one.", "项目目录，默认为当前目录。"
)
HELP_DRY_RUN = Text(
    "Show what would change, and change nothing.", "只显示将要做的改动，不实际修改。"
)

CHANGE = verbatim("  {action}  {path}")
ACTIONS = {
    "created": Text("created  ", "已创建"),
    "updated": Text("updated  ", "已更新"),
    "unchanged": Text("unchanged", "无变化"),
    "kept": Text("kept     ", "已保留"),
    "failed": Text("failed   ", "未完成"),
}
PLANNED = ACTIONS | {"created": Text("to create", "将创建"), "updated": Text("to update", "将更新")}
WORKSPACE = Text("The server's workspace: {root}", "服务器使用的工作区：{root}")
NOTHING_WRITTEN = Text(
    "This was a dry run: nothing was written.", "这只是试运行，没有写入任何文件。"
)
NEXT_STEPS = {
    "claude": Text(
        "Claude Code: start it in this project, and approve the server when asked.",
        "Claude Code：在此项目中启动，并在询问时批准该服务器。",
    ),
    "codex": Text(
        "Codex: start it in this project. It reads these settings only if you trust the project.",
        "Codex：在此项目中启动。只有信任该项目后，它才会读取这些设置。",
    ),
    "cursor": Text(
        "Cursor: reopen the project, and check that papertaste is enabled in its MCP settings.",
        "Cursor：重新打开项目，并确认 MCP 设置中已启用 papertaste。",
    ),
}

NO_PROJECT = Text(
    "{path} is not a folder. Name the project's folder with --project.",
    "{path} 不是文件夹。请用 --project 指定项目目录。",
)
UNKNOWN_CLIENT = Text(
    "There is no client “{name}”. Choose from: {known}.",
    "没有名为“{name}”的客户端。可选：{known}。",
)
UNPARSED = Text(
    "{path} is not valid {format} ({cause}), so it was not changed. Fix it, and install again.",
    "{path} 不是有效的 {format}（{cause}），因此未作改动。请修正后重新安装。",
)
WRONG_SHAPE = Text(
    "{path} has no table of servers under {key} that papertaste can add to, so it was not "
    "changed. Fix it, and install again.",
    "{path} 的 {key} 下没有可供添加的服务器表，因此未作改动。请修正后重新安装。",
)
OWN_SERVER = Text(
    "{path} has a papertaste server that you set up, and it was kept. To replace it, delete that"
    " entry and install again.",
    "{path} 中已有你自己配置的 papertaste 服务器，已保留。如需替换，请删除该项后重新安装。",
)
OWN_SKILL = Text(
    "{path} has been edited, and was kept. For the current version, delete it and install again.",
    "{path} 已被修改，已保留。如需最新版本，请删除后重新安装。",
)
