import { Module } from '@nestjs/common';
import { HostingController } from './hosting.controller.js';

@Module({ controllers: [HostingController] })
export class HostingModule {}
