import { existsSync } from 'node:fs'
import path from 'node:path'
import { projectRoot } from './project-root'

/** Next would read .env for the web server alone. Read here, it reaches every process. The environment wins over it. */
export function loadSettingsFile(): void {
  const file = path.join(projectRoot, '.env')
  if (existsSync(file)) process.loadEnvFile(file)
}
