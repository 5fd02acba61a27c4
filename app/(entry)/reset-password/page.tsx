import type { Metadata } from 'next'
import { connection } from 'next/server'
import type { ReactNode } from 'react'
import { EntryFootnote, EntryHeading } from '@/components/accounts/entry-frame'
import { RequestResetForm } from '@/components/accounts/reset-forms'
import { Link } from '@/components/ui/link'
import { environment } from '@/lib/server/core/environment'

export const metadata: Metadata = { title: 'Reset your password' }

export default async function RequestResetPage(): Promise<ReactNode> {
  await connection()
  return (
    <>
      {environment().mail && environment().passwordsOn ? (
        <RequestResetForm />
      ) : (
        <>
          <EntryHeading title="Reset your password">
            Ask an admin of your workspace for a reset link. They make it in Settings → Members.
          </EntryHeading>
          <p className="text-muted">
            If you run Groundplan yourself, this prints one:
            <code className="mt-2 block rounded-md border bg-sunken px-2 py-1.5 font-mono text-xs text-ink">
              groundplan reset-password EMAIL
            </code>
          </p>
        </>
      )}
      <EntryFootnote>
        <Link href="/sign-in">Back to sign in</Link>
      </EntryFootnote>
    </>
  )
}
