import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiTags, refs } from '@nestjs/swagger';
import { Rulebook, previewCast } from '@spellstream/rules';
import { isObject } from 'class-validator';
import { Access, Admitted } from '../access/access.guard.js';
import { Pass } from '../access/pass.js';
import { accepted } from '../platform/failures.js';
import { malformed } from '../validation/parse.js';
import { Commands } from './commands.service.js';
import { COMMAND_DTOS, parseCommand } from './parse-command.js';

const DTOS = Object.values(COMMAND_DTOS);

@ApiTags('Play')
@ApiExtraModels(...DTOS)
@Controller('campaigns/:campaign')
export class CommandsController {
  constructor(
    private readonly commands: Commands,
    private readonly rulebook: Rulebook,
  ) {}

  @Post('commands')
  @HttpCode(200)
  @Access(['gm', 'player'], 'Send a command, and get its events')
  @ApiBody({ schema: { oneOf: refs(...DTOS) } })
  send(@Admitted() pass: Pass, @Body() body: unknown) {
    return this.commands.send(pass, body);
  }

  @Post('previews')
  @HttpCode(200)
  @Access(['gm', 'player'], 'Get the odds of a cast; nothing is rolled or stored')
  @ApiBody({ type: COMMAND_DTOS.CastSpell })
  preview(@Admitted() pass: Pass, @Body() body: unknown) {
    // A preview names no action, so it can do without an id.
    const cast = parseCommand(isObject(body) ? { id: 'preview', type: 'CastSpell', ...body } : body);
    if (cast.type !== 'CastSpell') throw malformed('type must be CastSpell: only a cast has odds.');
    return pass.read(({ timeline }, seat) =>
      accepted(previewCast(this.rulebook, timeline.state, seat, cast)),
    );
  }
}
