import { Body, Controller, Delete, Get, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, Admitted } from '../access/access.guard.js';
import { Pass } from '../access/pass.js';
import { RecapDto } from './live.dto.js';
import { Tables } from './tables.service.js';

@ApiTags('The table')
@Controller('campaigns/:campaign')
export class LiveController {
  constructor(private readonly tables: Tables) {}

  @Get('roster')
  @Access(['gm'], 'Get the seats, claims, flags and join link')
  roster(@Admitted() pass: Pass) {
    return pass.read(() => this.tables.of(pass.live).sidelines.roster);
  }

  @Put('recap')
  @Access(['gm'], 'Show a past moment on the table screen')
  showRecap(@Admitted() pass: Pass, @Body() { step }: RecapDto) {
    return this.setRecap(pass, step);
  }

  @Delete('recap')
  @Access(['gm'], 'Bring the table screen back to the present')
  endRecap(@Admitted() pass: Pass) {
    return this.setRecap(pass, undefined);
  }

  private setRecap(pass: Pass, step: number | undefined) {
    return pass.read(() => {
      this.tables.of(pass.live).sidelines.showRecap(step);
      return {};
    });
  }
}
