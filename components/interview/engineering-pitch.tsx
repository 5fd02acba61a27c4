import type { ReactNode } from 'react'

/** Comes before every way into engineering mode. Any member may approve a decision; a viewer or a token may not. */
export function EngineeringPitch(): ReactNode {
  return (
    <>
      In engineering mode, Groundplan reviews your answers, finds the gaps, and proposes the technical choices for
      approval, each with its reasons.{' '}
      <strong className="font-medium">
        Nothing is decided without approval from you or another member of this workspace.
      </strong>
    </>
  )
}
