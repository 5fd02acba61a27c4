'use client'

import { useLinkStatus } from 'next/link'
import type { ReactNode } from 'react'

/** Inside a link that is not prefetched: answers the click until the next page begins to arrive. */
export function LinkProgress(): ReactNode {
  return (
    useLinkStatus().pending && (
      <span
        role="progressbar"
        aria-label="Opening"
        className="fixed inset-x-0 top-0 z-50 h-0.5 animate-pulse bg-accent"
      />
    )
  )
}
