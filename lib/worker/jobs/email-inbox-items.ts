import type { InboxKind } from '@/lib/engine/inbox/inbox-item'
import type { Database } from '@/lib/server/core/database/client'
import type { DueEmail } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { mailTransport } from '@/lib/server/core/mail'
import { inboxEmail } from '@/lib/server/inbox-email/write-email'
import { waitingOn } from '@/lib/server/inbox/waiting-on'

/** Sends those of the items that are still in the person's inbox. */
async function send(db: Database, { workspaceId, planId, userId }: DueEmail, due: DueEmail[]): Promise<void> {
  const { mail, publicUrl } = environment()
  if (!mail) throw new Error('An inbox email is due, but this worker has no GROUNDPLAN_SMTP_URL.')
  const membership = await db.membership.findFirst({
    where: { workspaceId, userId, emailsInbox: true },
    select: { user: { select: { name: true, email: true } }, workspace: { select: { slug: true, name: true } } },
  })
  if (!membership) return
  const waiting = await db.inboxItem.findMany({
    where: { ...(await waitingOn(db, workspaceId, userId)), planId },
    orderBy: [{ at: 'asc' }, { summary: 'asc' }],
    include: { plan: { select: { key: true, title: true } } },
  })
  const items = waiting
    .filter((item) => due.some(({ kind, itemId }) => kind === item.kind && itemId === item.itemId))
    .map((item) => ({ ...item, kind: item.kind as InboxKind }))
  const plan = items[0]?.plan
  if (!plan) return
  const { user, workspace } = membership
  await mailTransport(mail).sendMail({
    from: mail.from,
    to: { name: '', address: user.email },
    // Asks an out-of-office reply to stay silent.
    headers: { 'Auto-Submitted': 'auto-generated' },
    ...inboxEmail({
      home: `${publicUrl}/w/${workspace.slug}`,
      workspaceName: workspace.name,
      readerName: user.name,
      plan,
      items,
    }),
  })
}

/** Takes the due items before it sends them, so that no second job can. A failure puts them back for the next try. */
export async function emailInboxItems(db: Database, { planId, userId }: JobNamed<'email-inbox-items'>): Promise<void> {
  const due = await db.$queryRaw<DueEmail[]>`
    DELETE FROM "DueEmail" WHERE "planId" = ${planId} AND "userId" = ${userId} RETURNING *`
  if (!due[0]) return
  try {
    await send(db, due[0], due)
  } catch (error) {
    await db.dueEmail.createMany({ data: due, skipDuplicates: true })
    throw error
  }
}
