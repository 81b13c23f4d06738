"""Why wishes that were handed over as JSON are refused."""

from papertaste.i18n import Text

BAD_SHAPE = Text(
    "The wishes must be a list of objects with direction, quote and match ({cause}).",
    "偏好应为列表，每项包含 direction、quote 和 match（{cause}）。",
)
LEFT_OUT = Text("The wish “{match}” was left out. {cause}", "未采用“{match}”：{cause}")
NOT_SAID = Text(
    "“{words}” is not something that your own words name.", "你的原话中没有提到“{words}”。"
)
UNKNOWN_FACET = Text("{term} is not a known study facet.", "{term} 不是已知的研究特征。")
TOO_LARGE = Text(
    "A wish may have {terms} terms of {length} characters each.",
    "每项偏好最多包含 {terms} 个词语，每个不超过 {length} 个字符。",
)
ONLY_NEGATED = Text("It says only what papers are not about.", "它只说了文献不涉及什么。")
BAD_SCOPE = Text("Its scope must be a subject.", "适用范围（scope）必须是研究主题。")
CONTRADICTS = Text("An earlier wish asks for the opposite.", "它与前面的一项偏好相反。")
