/**
 * Why this Node cannot run Groundplan, or null. The line is `require()` of ES modules, which Prisma relies on.
 * @param {string} version
 * @returns {string | null}
 */
export function nodeVersionProblem(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number)
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return null
  return `Groundplan needs Node 20.19, 22.12 or later, and this is Node ${version}. Install a newer one from https://nodejs.org and try again.`
}
