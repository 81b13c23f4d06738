"""The messages of `backup` and `restore`."""

from papertaste.i18n import Text

HELP_BACKUP = Text("Save the whole workspace as one zip file.", "把整个工作区保存为一个 zip 文件。")
HELP_RESTORE = Text("Unpack a backup into a new or empty folder.", "把备份恢复到新建或空的文件夹。")
SAVED = Text(
    "Saved {count:file/files} in {path}\nTo restore it: papertaste restore FILE DIR",
    "已将 {count:,} 个文件保存到 {path}\n恢复方法：papertaste restore 文件 文件夹",
)
LEFT_OUT = Text("Not in the backup: {names}", "未包含在备份中：{names}")
RESTORED = Text(
    "Restored {count:file/files} to {root}\nPasswords and the scheduled job are not in a backup: see"
    " papertaste schedule",
    "已将 {count:,} 个文件恢复到 {root}\n备份不含密码和定时任务，如有需要请运行 papertaste schedule",
)

EXISTS = Text(
    "{path} exists already, and will not be overwritten. Choose another name.",
    "{path} 已存在，不会被覆盖。请换一个文件名。",
)
INSIDE = Text(
    "{path} is among the files to be backed up. Choose a place outside {folder}.",
    "{path} 位于要备份的文件之中。请选择 {folder} 以外的位置。",
)
NOT_EMPTY = Text(
    "{path} is not an empty folder, and a restore never overwrites files. Choose a new folder.",
    "{path} 不是空文件夹，恢复不会覆盖任何内容。请指定一个新文件夹。",
)
CURRENT_FOLDER = Text(
    "{path} is the current folder, which cannot be replaced. Restore from outside it, or name another.",
    "{path} 是当前所在的文件夹，无法替换。请在其他位置运行，或另选文件夹。",
)
NOT_A_BACKUP = Text(
    "{path} is not a file made by papertaste backup. Choose an unchanged backup file.",
    "{path} 不是 papertaste backup 生成的文件。请指定未经改动的备份文件。",
)
DAMAGED = Text(
    "{path} is damaged or incomplete ({cause}). Nothing was restored. Copy it again, or use another.",
    "{path} 已损坏或不完整（{cause}），未恢复任何内容。请重新复制，或改用其他备份。",
)
NEWER = Text(
    "{path} was made by a newer papertaste. Upgrade, and try again.",
    "{path} 由更新版本的 papertaste 生成。请升级后重试。",
)
UNSAFE_NAME = Text(
    "{path} contains {name!r}, which is not a valid path in a workspace. Nothing was restored.",
    "{path} 中的 {name!r} 不是工作区内的有效路径，未恢复任何内容。",
)
TOO_LARGE = Text(
    "{path} is over the limit for a backup: {files:,} files, or {gigabytes} GB unpacked.",
    "{path} 超出了备份的上限：{files:,} 个文件，或解压后 {gigabytes} GB。",
)
NO_ROOM = Text(
    "{path} needs {megabytes:,} MB, and the disk has less free space. Free some space, or choose "
    "another disk.",
    "{path} 需要 {megabytes:,} MB，但该磁盘空间不足。请清理磁盘或另选位置。",
)
