import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import { defineConfig, globalIgnores } from 'eslint/config'
import typescript from 'typescript-eslint'

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'e2e/**', 'playwright.config.ts', 'vitest.config.ts']
const CORE = ['lib/engine', 'lib/repo', 'lib/formats', 'lib/grounding', 'lib/drafting']
const BROWSER = ['components', 'lib/client', 'lib/engine', 'lib/formats']

const NO_PARENT = { regex: '^\\.\\./', message: 'Import from another folder as "@/...".' }

/**
 * Holds some files to the parts of the project that they may import, as docs/architecture.md draws them.
 * @param {string[]} files
 * @param {string[]} own Regular expressions for what may follow "@/", beside lib/text, which is open to all.
 * @param {object[]} [more] Further restrictions.
 * @returns {import('eslint').Linter.Config}
 */
function mayImport(files, own, more = []) {
  const parts = ['lib/text', ...own]
  const others = { regex: `^@/(?!(${parts.join('|')})(/|$))`, message: `These files import only: ${parts.join(', ')}.` }
  return {
    files,
    ignores: TESTS,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [NO_PARENT, others, ...more] }] },
  }
}

export default defineConfig(
  globalIgnores([
    '.next*/',
    'dist/',
    'lib/server/core/database/generated/',
    'next-env.d.ts',
    'playwright-report/',
    'test-results/',
  ]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 300],
      // tsc knows the globals.
      'no-undef': 'off',
    },
  },
  {
    files: ['**/*.{ts,tsx}', '{bin,scripts}/**/*.mjs'],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  { files: ['{app,components,lib/client}/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: TESTS,
    rules: {
      // A fixture that depends on no other must still destructure its first argument.
      'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'MemberExpression[object.name=/^(test|it|describe)$/][property.name=/^(only|skip|fixme|todo)$/]',
          message: 'Every test runs.',
        },
        { selector: 'MemberExpression[property.name="waitForTimeout"]', message: 'Wait for a condition.' },
      ],
    },
  },

  mayImport(['lib/text/**'], [], [{ regex: '^node:', message: 'The browser runs this too.' }]),
  mayImport(['lib/engine/**'], ['lib/engine'], [{ regex: '^node:', message: 'The engine does no I/O.' }]),
  mayImport(['lib/repo/**'], ['lib/repo']),
  mayImport(['lib/formats/**'], ['lib/engine', 'lib/formats']),
  mayImport(['lib/grounding/**'], ['lib/engine', 'lib/repo', 'lib/formats', 'lib/grounding']),
  mayImport(['lib/drafting/**'], CORE),
  mayImport(['lib/server/**'], [...CORE, 'lib/server']),
  mayImport(['lib/worker/**'], [...CORE, 'lib/server', 'lib/worker']),
  mayImport(['lib/cli/**'], [...CORE, 'lib/server', 'lib/cli', 'bin']),
  mayImport(['lib/cli/*.ts', 'lib/cli/{commands,hook,init}/**'], [...CORE, 'lib/cli', 'package.json']),
  mayImport(['app/**'], [...CORE, ...BROWSER, 'lib/server', 'app']),
  mayImport(
    ['components/**', 'lib/client/**'],
    [...BROWSER, 'app/(.+/)?actions', 'app/api/read'],
    [{ regex: '^@/app/api/read', allowTypeImports: true, message: 'Only the types of reads reach the browser.' }],
  ),
)
