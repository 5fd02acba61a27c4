import type { InboxKind } from './inbox-item'

/** "you" for the reader, "Agent (your token)" for one of their tokens, and any other name as it is. */
export function nameFor(reader: string, name: string): string {
  return name === reader ? 'you' : name.replace(`(${reader}’s token)`, '(your token)')
}

/**
 * An item's words for one reader. They are stored once for everyone, webhooks included, so they hold names. Only the
 * place where a kind has its name is changed: a title or a quotation may hold the same word.
 */
export function toldTo(
  reader: string,
  { kind, by, summary }: { kind: InboxKind; by: string; summary: string },
): { by: string; summary: string } {
  const swap = (from: string, to: string): string => summary.replace(from, () => to)
  const reworded: Partial<Record<InboxKind, string>> = {
    'lapsed-justification': swap(` ${reader}’s `, ' your '),
    'sign-off': by === reader ? summary.replace(/^needs /, 'need ') : summary,
    question: swap(`asked ${reader} a question`, 'asked you a question'),
    'handed-back': swap(`(${reader}’s token)`, '(your token)'),
    assignment: summary.replace(/^(assigned \S+ to )(.+?): /s, (whole, lead: string, name: string) =>
      name === reader ? `${lead}you: ` : whole,
    ),
  }
  return { by: by === reader ? 'You' : nameFor(reader, by), summary: reworded[kind] ?? summary }
}
