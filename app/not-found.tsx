import type { ReactNode } from 'react'
import { EntryFrame, EntryHeading } from '@/components/accounts/entry-frame'
import { ButtonLink } from '@/components/ui/button'

export default function NotFound(): ReactNode {
  return (
    <EntryFrame>
      <EntryHeading title="Page not found">
        This does not exist, or you have no access to it. Check the link, or ask for an invitation.
      </EntryHeading>
      <ButtonLink href="/" variant="primary" className="w-full">
        Open Groundplan
      </ButtonLink>
    </EntryFrame>
  )
}
