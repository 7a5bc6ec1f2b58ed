import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import { Refusal } from '@spellstream/protocol';
import { readTableFile } from '@spellstream/table-files';
import { Access, Admitted } from '../access/access.guard.js';
import { Pass } from '../access/pass.js';
import { Text, optional } from '../validation/fields.js';
import { malformed } from '../validation/parse.js';

export class TableFileQuery {
  @Text(300, optional) name?: string;
}

@ApiTags('Roll tables')
@Controller('campaigns/:campaign')
export class RollTablesController {
  @Post('table-files')
  @HttpCode(200)
  @Access(['gm'], 'Read the roll tables in a file; nothing is stored')
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  read(@Body() bytes: unknown, @Query() { name = '' }: TableFileQuery) {
    const result = readTableFile(Buffer.isBuffer(bytes) ? bytes : Buffer.of(), name);
    if (!result.ok) throw malformed(result.message);
    return { ...result.tables[0], tables: result.tables };
  }

  @Get('tables/:table')
  @Access(['gm'], 'Get one of the campaign’s own tables, with its rows')
  table(@Admitted() pass: Pass, @Param('table') id: string) {
    return pass.read(({ timeline }) => {
      const table = timeline.state.tables.get(id);
      if (!table) throw new Refusal('not-found', `There is no table "${id.slice(0, 64)}".`);
      return table;
    });
  }
}
