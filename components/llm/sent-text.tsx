import type { ReactNode } from 'react'
import { Row, Rows } from '@/components/engineering/grounds'
import { PROVIDER_NAMES, type Prompt, type Recipient } from '@/lib/engine/llm/request'
import { formatCount } from '@/lib/text/wording'

/** To whom a prompt goes, and every character of it. */
export function SentText({ prompt, recipient }: { prompt: Prompt; recipient: Recipient }): ReactNode {
  const { instructions, material, commit, files, leftOut } = prompt
  return (
    <div className="space-y-3">
      <Rows>
        <Row label="To">
          <span className="font-medium">{recipient.model}</span>, {PROVIDER_NAMES[recipient.kind]} at{' '}
          {recipient.address}
        </Row>
        <Row label={`Files at ${commit.slice(0, 7)}`}>
          {files.length > 0 ? <span className="font-mono text-xs">{files.join('\n')}</span> : 'None'}
        </Row>
        {leftOut.length > 0 && (
          <Row label="Left out as secrets">
            <span className="font-mono text-xs">{leftOut.join('\n')}</span>
          </Row>
        )}
        <Row label="Text">{formatCount(instructions.length + material.length)} characters, all shown below</Row>
      </Rows>
      <div
        role="region"
        aria-label="The whole text"
        tabIndex={0}
        className="max-h-[45vh] divide-y overflow-y-auto rounded-md border bg-sunken font-mono text-xs *:p-3 *:wrap-anywhere *:whitespace-pre-wrap"
      >
        <pre>{instructions}</pre>
        <pre>{material}</pre>
      </div>
    </div>
  )
}
