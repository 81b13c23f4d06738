"""Example files that show an agent the format of the private logs. Their content is invented."""

import json

_PAPER, _IDEA = "9901.00001", "2026-01-05-9901-00001-noisy-labels"
_COMMON = {"schema_version": 1, "created_at": "2026-01-05T09:30:00+08:00"}
_TITLE = "Invented example: active screening with few labels"
_RECORDS: dict[str, list[dict[str, object]]] = {
    "feedback.example.jsonl": [
        {
            **_COMMON,
            "kind": "paper",
            "arxiv_id": _PAPER,
            "score": 2,
            "reason": "Invented example: its stopping rule fits my own review.",
        },
        {
            **_COMMON,
            "kind": "paper",
            "arxiv_id": "9901.00002",
            "score": 1,
            "reason": "Invented example: the user asked three follow-up questions.",
            "title": "Invented example: ranking abstracts without a GPU",
            "context_date": "2026-01-05",
        },
        {
            **_COMMON,
            "kind": "idea",
            "idea_id": _IDEA,
            "score": -1,
            "reason": "Invented example: too close to what has been done.",
            "source_arxiv_ids": [_PAPER],
        },
    ],
    "ideas.example.jsonl": [
        {
            "idea_id": _IDEA,
            "date": "2026-01-05",
            "source_arxiv_ids": [_PAPER],
            "title": "Invented example: a stopping rule that tolerates noisy labels",
            "summary": "Test when screening may stop if one label in ten is wrong.",
            "user_connection": "The user screens abstracts for systematic reviews.",
            "novelty_reason": "The source paper takes every label as right.",
            "actionability": "Flip labels in a finished review, and replay it.",
            "status": "proposed",
            "priority": "medium",
            "feedback_score": -1,
            "feedback": "Too close to what has been done.",
            "notes": f"Came from discussing “{_TITLE}”.",
        }
    ],
}

EXAMPLES = {
    name: "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    for name, records in _RECORDS.items()
}
