import { INBOX_KIND_NAMES, itemName, type InboxKind } from '@/lib/engine/inbox/inbox-item'
import { toldTo } from '@/lib/engine/inbox/told-to'
import { formatCount, shortened } from '@/lib/text/wording'

const MOST_LISTED = 20
const SUBJECT_CHARACTERS = 150
const LINE_CHARACTERS = 400
const ZERO_WIDTH_SPACE = '\u200B'

interface News {
  /** The workspace's address. */
  home: string
  workspaceName: string
  readerName: string
  plan: { key: string; title: string }
  items: { kind: InboxKind; itemId: string; byName: string; summary: string }[]
}

/** What someone typed stays on its line and in its direction, so that it cannot pass for a header or for our own lines. */
function oneLine(text: string, limit = LINE_CHARACTERS): string {
  return shortened(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), limit)
}

/** Plain text only: with no HTML part, nothing that people typed is markup. */
export function inboxEmail({ home, workspaceName, readerName, plan, items }: News): { subject: string; text: string } {
  const [only, ...others] = items
  const what = only && others.length === 0 ? INBOX_KIND_NAMES[only.kind] : `${formatCount(items.length)} new items`
  // A mail program would decode a typed `=?utf-8?…?=` in a subject.
  const subject = oneLine(`${what}: ${plan.title}`, SUBJECT_CHARACTERS).replaceAll('=?', `=${ZERO_WIDTH_SPACE}?`)
  const listed = items.slice(0, MOST_LISTED).map(({ kind, itemId: id, byName, summary }) => {
    const name = encodeURIComponent(itemName(plan.key, { kind, id }))
    const told = toldTo(readerName, { kind, by: byName, summary })
    return `- ${oneLine(`${told.by} ${told.summary}`)}\n  ${home}/inbox?item=${name}`
  })
  const paragraphs = [
    `New in your inbox, about the plan “${oneLine(plan.title)}” (${plan.key}):`,
    ...listed,
    ...(items.length > MOST_LISTED ? [`And ${formatCount(items.length - MOST_LISTED)} more: ${home}/inbox`] : []),
    `You asked Groundplan for these emails in ${oneLine(workspaceName)}. Turn them off here:\n${home}/settings/account`,
  ]
  return { subject: `[Groundplan] ${subject}`, text: paragraphs.join('\n\n') }
}
