import { expect, test } from 'vitest'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { findStack } from './find-stack'

async function stackOf(files, near = [], prose = '') {
  const { stack, constraints } = await findStack(prose, near, await snapshotOf(files))
  return { names: stack.map(({ name, version }) => `${name} ${version ?? ''}`.trim()), constraints }
}

const react = JSON.stringify({ engines: { node: '>=20' }, dependencies: { react: '^18.0.0' } })

test.each([
  [
    'Node with npm',
    { 'package.json': react, 'package-lock.json': '{"packages":{"node_modules/react":{"version":"18.3.1"}}}' },
    ['Node.js >=20', 'React 18.3.1'],
    'Runs on Node.js >=20',
  ],
  [
    'Node with Yarn',
    {
      'package.json': react,
      'yarn.lock': 'react@^18.0.0:\n  version "18.2.0"\n\nreact@^19.0.0:\n  version "19.0.0"\n',
    },
    ['React 18.2.0'],
    'Node.js',
  ],
  [
    'Node with pnpm',
    { 'package.json': react, 'pnpm-lock.yaml': 'packages:\n  react@18.1.0:\n    resolution: {}\n' },
    ['React 18.1.0'],
    'Node.js',
  ],
  [
    'Python',
    {
      'pyproject.toml': '[project]\nrequires-python = ">=3.11"\ndependencies = ["Django>=5"]\n',
      'uv.lock': '[[package]]\nname = "django"\nversion = "5.1.2"\n',
    },
    ['Python >=3.11', 'Django 5.1.2'],
    'Runs on Python >=3.11',
  ],
  [
    'Python with setuptools',
    {
      'setup.py': 'setup(python_requires=">=3.8", install_requires=["flask[async]>=2"])',
      'requirements.txt': '# tests\npytest==8.0.0\n',
    },
    ['Flask >=2', 'pytest 8.0.0'],
    'Python >=3.8',
  ],
  [
    'Go',
    { 'go.mod': 'module x\n\ngo 1.22\n\nrequire (\n\tgithub.com/gin-gonic/gin v1.9.1\n)\n' },
    ['Go 1.22', 'Gin 1.9.1'],
    'Go 1.22 or later',
  ],
  [
    'Rust',
    {
      'Cargo.toml': '[package]\nrust-version = "1.75"\n[dependencies]\naxum = { version = "0.7" }\n',
      'Cargo.lock': '[[package]]\nname = "axum"\nversion = "0.7.5"\n',
    },
    ['Rust 1.75', 'Axum 0.7.5'],
    'Rust 1.75 or later',
  ],
  [
    'Ruby',
    { Gemfile: 'ruby "3.3.0"\ngem "rails", "~> 7.1"\n', 'Gemfile.lock': 'GEM\n  specs:\n    rails (7.1.3)\n' },
    ['Ruby 3.3.0', 'Rails 7.1.3'],
    'Ruby 3.3.0',
  ],
  [
    'PHP',
    {
      'composer.json': '{"require":{"php":"^8.2","laravel/framework":"^11"}}',
      'composer.lock': '{"packages":[{"name":"laravel/framework","version":"v11.2.0"}]}',
    },
    ['PHP ^8.2', 'Laravel 11.2.0'],
    'PHP ^8.2',
  ],
  [
    'Maven',
    {
      'pom.xml':
        '<java.version>21</java.version><boot>3.2.0</boot><dependency><groupId>org.springframework.boot</groupId><artifactId>web</artifactId><version>${boot}</version></dependency>',
    },
    ['Java 21', 'Spring Boot 3.2.0'],
    'Targets Java 21',
  ],
  [
    'Gradle',
    {
      'build.gradle.kts': 'plugins { kotlin("jvm") version "2.0.0" }\nkotlin { jvmToolchain(17) }\n',
      'gradle/libs.versions.toml':
        '[versions]\nk = "2.3.0"\n[libraries]\nktor = { module = "io.ktor:core", version.ref = "k" }\n',
    },
    ['Kotlin 2.0.0', 'Ktor 2.3.0'],
    'Targets Java 17',
  ],
  [
    '.NET',
    {
      'App/App.csproj': '<TargetFramework>net8.0</TargetFramework><PackageReference Include="xunit" Version="2.6.0" />',
    },
    ['C#', '.NET 8.0', 'xUnit 2.6.0'],
    'Targets net8.0',
  ],
  [
    'C++',
    { 'CMakeLists.txt': 'project(x CXX)\nset(CMAKE_CXX_STANDARD 20)\nfind_package(Boost 1.83 REQUIRED)\n' },
    ['C++ 20', 'Boost 1.83'],
    'Compiles as C++20',
  ],
  [
    'a deployment',
    { Dockerfile: 'FROM node:20\n', 'compose.yaml': 'services:\n  db:\n    image: postgres:16\n' },
    ['PostgreSQL 16', 'Docker'],
    'Docker image',
  ],
])('reads versions and constraints of %s', async (_, files, names, constraint) => {
  expect(await stackOf(files)).toEqual({
    names: expect.arrayContaining(names),
    constraints: expect.arrayContaining([expect.stringContaining(constraint)]),
  })
})

test('in a monorepo the package that the request is about comes first', async () => {
  const files = {
    'web/package.json': react,
    'api/requirements.txt': 'fastapi==0.110.0\n',
    'api/main.py': 'app = 1\n',
    'examples/x/go.mod': 'go 1.20\n',
  }
  const { names } = await stackOf(files, ['api/main.py'])
  expect(names.slice(0, 2)).toEqual(['Python', 'FastAPI 0.110.0'])
  expect(names).toContain('React ^18.0.0')
  expect(names).not.toContain('Go 1.20')
})

test('of many libraries it keeps those that the request names or its code imports', async () => {
  const dependencies = Object.fromEntries(
    [...Array.from({ length: 200 }, (_, n) => `plugin-${n}`), 'dayjs', 'zod'].map((name) => [name, '1.0.0']),
  )
  const files = { 'package.json': JSON.stringify({ dependencies }), 'src/a.js': "import { z } from 'zod'\n" }
  expect((await stackOf(files, ['src/a.js'], 'Replace dayjs')).names).toEqual([
    'JavaScript',
    'dayjs 1.0.0',
    'zod 1.0.0',
  ])
})

test('a broken manifest is left out and a broken lock file leaves the range', async () => {
  const { names } = await stackOf({ 'Cargo.toml': '[[[', 'package.json': react, 'package-lock.json': '<<<<<<<' })
  expect(names).toEqual(['JavaScript', 'Node.js >=20', 'React ^18.0.0'])
})
