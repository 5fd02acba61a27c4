import { errorMessage } from '@/lib/cli/launch-error'
import { loadSettings, type Settings } from '@/lib/cli/launcher/settings'
import { examineDatabase } from './examine-database'
import { examineMachine } from './examine-machine'
import { examineServices } from './examine-services'
import { problem, type CheckResult } from './check-result'

async function examineAll(): Promise<CheckResult[]> {
  let settings: Settings
  try {
    settings = loadSettings()
  } catch (error) {
    return [{ check: 'settings', ...problem(errorMessage(error)) }]
  }
  return [
    ...(await examineMachine(settings)),
    ...(await examineDatabase(settings)),
    ...(await examineServices(process.env, settings.publicUrl)),
  ]
}

function inWords({ check, state, message }: CheckResult): string {
  const label = `${state.padEnd(8)} ${check.padEnd(13)} `
  return label + message.replaceAll('\n', `\n${' '.repeat(label.length)}`)
}

export async function doctor({ json }: { json: boolean }): Promise<void> {
  const findings = await examineAll()
  const ok = findings.every(({ state }) => state !== 'problem')
  console.log(json ? JSON.stringify({ ok, findings }) : findings.map(inWords).join('\n'))
  if (!ok) process.exitCode = 1
}
