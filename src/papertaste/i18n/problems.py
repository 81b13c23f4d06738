"""Shared errors and warnings. Each names the place, the cause and, if possible, the fix."""

from papertaste.i18n import Text

ERROR = Text("Error: {message}", "错误：{message}")
WARNING = Text("Warning: {message}", "注意：{message}")

# The workspace
WORKSPACE_BUSY = Text(
    "Another papertaste process is using {root}. Try again when it has finished.",
    "另一个 papertaste 正在 {root} 中运行，请等它结束后再试。",
)
DEMO_NEEDS_EMPTY_FOLDER = Text(
    "{root} is not empty. Name a new or empty folder for the demo.",
    "{root} 不是空文件夹。请为演示指定一个新的或空的文件夹。",
)
BAD_DATE = Text(
    "{day} is out of range. Give a date from 2000 to 2099.",
    "{day} 超出范围，日期须在 2000 到 2099 年之间。",
)
DATABASE_NEWER = Text(
    "{path} has format {found}, but this version reads only formats up to {known}. Upgrade"
    " papertaste. The file was not changed.",
    "{path} 的格式版本为 {found}，当前 papertaste 最高支持 {known}。请升级 papertaste；文件未被改动。",
)
DATABASE_FOREIGN = Text(
    "{path} belongs to another program. Move it away and try again.",
    "{path} 属于其他程序。请将其移走后再试。",
)
DATABASE_DAMAGED = Text(
    "{path} is damaged ({cause}). Move it away and run “papertaste learn”: your marks are restored"
    " from screening_preferences.xlsx and the reports.",
    "{path} 已损坏（{cause}）。请将其移走后运行“papertaste learn”，"
    "你的反馈会从 screening_preferences.xlsx 和各份报告中恢复。",
)
DATABASE_UNUSABLE = Text(
    "{path} cannot be used ({cause}). Check that the disk has room, that you may write to the"
    " folder, and that no other program holds the file.",
    "无法使用 {path}（{cause}）。请检查磁盘空间、文件夹的写入权限，以及是否有其他程序占用该文件。",
)

# Any file
FILE_MISSING = Text("{path} does not exist. Check the path.", "{path} 不存在，请检查路径。")
FILE_TOO_LARGE = Text(
    "{path} is larger than the limit of {limit} MB. Split it.",
    "{path} 超过 {limit} MB 的上限，请拆分。",
)
CANNOT_READ = Text(
    "{path} cannot be read ({cause}). Check that it is a file and that you have permission to"
    " open it.",
    "无法读取 {path}（{cause}）。请确认它是你有权打开的文件。",
)
CANNOT_WRITE = Text(
    "{path} cannot be written ({cause}). Check the free disk space and your permission to write"
    " there.",
    "无法写入 {path}（{cause}）。请检查磁盘空间和写入权限。",
)
FILE_IN_USE = Text(
    "{path} is open in another program, or is read-only. Close it and try again.",
    "{path} 正被其他程序打开或为只读。请关闭后再试。",
)
NOT_UNICODE = Text(
    "With this system's settings, file names cannot contain Chinese. Set the environment"
    " variable PYTHONUTF8=1.",
    "当前的系统设置无法使用中文文件名。请设置环境变量 PYTHONUTF8=1。",
)
CHANGED_MEANWHILE = Text(
    "{path} was saved while papertaste was working on it. Your version was kept. Try again.",
    "papertaste 处理 {path} 期间该文件被保存过，已保持你保存的内容不变。请重试。",
)
NOT_A_TEXT_FILE = Text(
    "{path} is not a text file. If it is compressed, unpack it. Otherwise save it as UTF-8 text.",
    "{path} 不是文本文件。如为压缩文件请先解压，否则请另存为 UTF-8 文本。",
)
IN_SETTING = Text("{path}, setting {key}: {cause}", "{path} 的 {key} 设置：{cause}")
AT_LINE = Text("{path}, line {line}: {fault}", "{path} 第 {line} 行：{fault}")
MORE_FAULTS = Text("{path} has {count:more error/more errors}.", "{path} 另有 {count} 处问题。")

# Boolean queries
QUERY_TOO_LONG = Text(
    "the query is longer than {limit:,} characters. Shorten it.",
    "检索式超过 {limit:,} 个字符，请缩短。",
)
QUERY_FAULT = Text("at character {position}, {cause}.", "第 {position} 个字符处，{cause}。")
QUERY_TOO_DEEP = Text("groups nest more than {limit} deep", "嵌套超过 {limit} 层")
QUERY_UNOPENED = Text("a “)” has no “(”", "“)”缺少对应的“(”")
QUERY_UNCLOSED = Text("a “(” is not closed", "“(”没有闭合")
QUERY_UNPAIRED = Text("a {mark} has no matching pair", "{mark} 没有成对")
QUERY_LACKS_TERM = Text("a term is missing", "缺少检索词")

# Workbooks
WORKBOOK_UNREADABLE = Text(
    "{path} cannot be read as a workbook ({cause}). Open it and save it again as .xlsx, with no"
    " password.",
    "无法将 {path} 作为工作簿读取（{cause}）。请打开后另存为不带密码的 .xlsx。",
)
NOT_A_WORKBOOK = Text(
    "{path} is not an .xlsx, .xls or .ods workbook, even if its name says so. Open it and save it as .xlsx.",
    "{path} 的实际格式不是 .xlsx、.xls 或 .ods 工作簿。请打开后另存为 .xlsx。",
)
EMPTY_FILE = Text(
    "{path} is empty. If it is still being saved or synced, try again afterwards.",
    "{path} 是空文件。如果它还在保存或同步，请稍后再试。",
)
WORKBOOK_LOCKED = Text(
    "{path} is protected by a password. Open it and save it again without one.",
    "{path} 设有密码。请打开后另存为不带密码的文件。",
)
UNPACKS_TOO_LARGE = Text(
    "{path} unpacks to more than the limit of {size} MB. Remove what is not needed, or split it.",
    "{path} 解压后超过 {size} MB 的上限。请删除不需要的内容，或将其拆分。",
)
TOO_MANY_PARTS = Text(
    "{path} holds more than the limit of {limit:,} files. Check that it is the file you meant.",
    "{path} 内含的文件超过 {limit:,} 个的上限。请确认没有选错文件。",
)
WORKBOOK_TOO_LARGE = Text(
    "The sheets of {path} span more than {cells:,} cells. Delete the cells far outside the"
    " table. Ctrl+End jumps to the last one.",
    "{path} 的工作表范围超过 {cells:,} 个单元格。请删除远离表格的内容（按 Ctrl+End 可跳到该处）。",
)
TEXT_SHEET_TOO_LARGE = Text(
    "{path} has more than {lines:,} lines or {columns} columns. Delete the cells far outside the"
    " table.",
    "{path} 超过 {lines:,} 行或 {columns} 列。请删除远离表格的内容。",
)
STRAY_QUOTE = Text(
    "{path}, row {row}: a quotation mark is not closed, or one inside a cell is not written"
    " twice. Fix it, or save the file from a spreadsheet program.",
    "{path} 第 {row} 行：引号没有闭合，或单元格内的引号没有写成两个。请修正，或用表格软件重新保存。",
)
ROW_TOO_LONG = Text(
    "{path}, row {row}: there are more cells than headers. Put quotes around a cell that has a comma"
    " or semicolon in it.",
    "{path} 第 {row} 行：单元格比表头多。含逗号或分号的单元格请用英文双引号括起。",
)
CHINESE_LOST = Text(
    "{path} was saved in an encoding without Chinese, so its Chinese text became “??”. Save the"
    " report again as “CSV UTF-8” or .xlsx.",
    "{path} 保存时所用的编码不支持中文，中文已变成“??”。请将报告另存为“CSV UTF-8”或 .xlsx。",
)
