"""The messages about the scheduled job."""

from papertaste.i18n import Text

HELP_SCHEDULE = Text(
    "Show, install or remove a job that runs every other day.",
    "查看、安装或移除隔日运行的定时任务。",
)
HELP_INSTALL = Text("Install the job, or bring it up to date.", "安装或更新定时任务。")
HELP_REMOVE = Text("Remove the job.", "移除定时任务。")
HELP_AT = Text("The time of day; by default 07:00.", "每天的运行时间，默认 07:00。")
HELP_WITH = Text("The scheduler; by default your system's.", "使用的调度程序，默认跟随系统。")
HELP_SCHEDULED_RUN = Text(
    "Run the radar if it is due, and log the output. The scheduled job calls this.",
    "定时任务所执行的命令：到期则运行，并写入日志。",
)
INSTALL_OR_REMOVE = Text(
    "Give --install or --remove, not both.", "--install 与 --remove 只能选一个。"
)

STATES = {
    "shown": Text(
        "This job for {scheduler} is only shown. Add --install to install it.",
        "以上 {scheduler} 任务仅供查看，加上 --install 即可安装。",
    ),
    "installed": Text("Installed {name} in {scheduler}.", "已在 {scheduler} 中安装 {name}。"),
    "unchanged": Text(
        "{name} is in {scheduler} already. Nothing was changed.",
        "{name} 已在 {scheduler} 中，未做改动。",
    ),
}
REMOVED = Text("Removed {name} from {schedulers}.", "已从 {schedulers} 中移除 {name}。")
NOT_INSTALLED = Text("This workspace has no job to remove.", "此工作区没有可移除的定时任务。")
HOW_IT_RUNS = Text(
    "It runs every other day at {at}, or within an hour of the computer waking.\nLog: {log}\n"
    "It does not see your shell's variables. Put passwords and keys in: {secrets}",
    "每隔一天在 {at} 运行；若电脑当时休眠，则在唤醒后一小时内运行。\n日志：{log}\n"
    "定时任务读不到终端里的环境变量，请把密码和密钥写入：{secrets}",
)
LINGER = Text(
    "To keep it running while you are logged out: loginctl enable-linger",
    "如需在注销后继续运行：loginctl enable-linger",
)
NOT_DUE = Text("No cycle is due.", "尚未到运行时间。")
LOGGED = Text("Log: {log}", "日志：{log}")

NO_PROGRAM = Text(
    "{program} is not on this computer. Choose another scheduler with --with.",
    "本机没有 {program}。请用 --with 选择其他调度程序。",
)
PROGRAM_FAILED = Text(
    "“{command}” failed: {words}\nFix that, or choose another scheduler with --with.",
    "“{command}”执行失败：{words}\n请先解决该问题，或用 --with 选择其他调度程序。",
)
UNSCHEDULABLE_PATH = Text(
    "{scheduler} cannot be given {path!r}, since it would misread {part!r}. Rename that folder.",
    "{scheduler} 无法使用 {path!r}，因为它会误读其中的 {part!r}。请重命名该文件夹。",
)
