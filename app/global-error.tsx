'use client'

import type { ErrorInfo } from 'next/error'
import type { ReactNode } from 'react'
import ErrorPage from './error'
import './globals.css'

/** Stands in for the root layout, so it has none of that layout's fonts. */
export default function GlobalError(failure: ErrorInfo): ReactNode {
  return (
    <html lang="en">
      <body className="font-[system-ui]">
        <title>Groundplan</title>
        <ErrorPage {...failure} />
      </body>
    </html>
  )
}
