"""The messages of `doctor`."""

from papertaste.i18n import Text, verbatim

AREAS = {
    "settings": Text("Settings", "设置"),
    "files": Text("Files", "文件"),
    "sources": Text("Sources", "来源"),
}
LEVELS = {
    "ok": Text("ok      ", "正常"),
    "warning": Text("warning ", "注意"),
    "problem": Text("PROBLEM ", "故障"),
}
LINE = verbatim("  {level} {message}")
ALL_WELL = Text("Everything is ready for a run.", "一切就绪，可以运行。")
TO_FIX = Text("{count:problem needs/problems need} fixing.", "有 {count} 处故障需要处理。")

SETTINGS_READ = Text("{path} is valid.", "{path} 设置有效。")
NO_DESKTOP_FOLDER = Text(
    "desktop_review_root names {path}, which is not a folder. Correct it, or leave it empty.",
    "desktop_review_root 指向的 {path} 不是文件夹。请更正，或留空。",
)
NOT_WRITABLE = Text(
    "{path} is not a writable folder. Change its permissions, or move it away.",
    "{path} 不是可写入的文件夹。请修改权限，或将其移走。",
)
LIBRARY_READ = Text(
    "The database holds {papers:paper/papers} and {marks:mark/marks}.",
    "数据库中有 {papers:,} 篇文献、{marks:,} 条反馈。",
)
RULES_READ = Text("{path}: {count:rule is/rules are} enforced.", "{path}：{count} 条规则生效。")
REPORT_READ = Text("{path}: {count:mark/marks}.", "{path}：{count} 条反馈。")
FILE_READ = Text("{path} can be read.", "{path} 可以正常读取。")
IS_OPEN = Text(
    "{path} seems to be open in another program. Save and close it before a run.",
    "{path} 似乎正被其他程序打开。请在运行前保存并关闭。",
)
BAD_LINES = Text(
    "{path}: {count:line is/lines are} not a complete JSON object, starting at line {line}. Fix "
    "or delete them.",
    "{path}：有 {count} 行不是完整的 JSON 对象，第一处在第 {line} 行。请修正或删除。",
)
ASKING = Text("Checking each source…", "正在逐一检查来源……")
TRIAL_SEARCH = Text("a trial search", "试检索")
ANSWERS = Text("it answers.", "响应正常。")
ZOTERO_ANSWERS = Text("Zotero ({library}) can be read.", "Zotero（{library}）可以正常读取。")
PLUGIN_READY = Text("Zotero's MCP plugin is ready.", "Zotero 的 MCP 插件已就绪。")
PLUGIN_FAILED = Text(
    "zotero_context is on, but will add nothing: {cause}",
    "zotero_context 已开启，但无法生效：{cause}",
)
AT_LAST_RUN = Text("At the run of {day}: {summary}", "{day} 运行时：{summary}")
SOURCES_UNCHECKED = Text(
    "The sources cannot be checked until the settings are fixed.", "修正设置后才能检查来源。"
)
