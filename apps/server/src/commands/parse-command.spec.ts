import 'reflect-metadata';
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parseCommand } from './parse-command.js';

const examples = new URL('../../../../libs/rules/examples/', import.meta.url);

test.each(readdirSync(examples))('the DTOs let every command of %s through unchanged', (file) => {
  const commands = JSON.parse(readFileSync(new URL(file, examples), 'utf8'))
    .flatMap(({ steps }) => steps)
    // The examples describe an effect where a client would give its id.
    .map(({ command }) => ({ id: 'example', ...command, ...(command.effect && { effect: 'an-id' }) }));
  expect(commands.length).toBeGreaterThan(0);
  for (const command of commands) expect(parseCommand(command)).toEqual(command);
});
