import { Injectable, SetMetadata, applyDecorators, createParamDecorator } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth, ApiOperation } from '@nestjs/swagger';
import type { Request } from 'express';
import { Doorkeeper, describeAllowed, type Holder, type Standing } from './doorkeeper.js';
import type { Pass } from './pass.js';

const ALLOWED = Symbol('allowed');

type AdmittedRequest = Request<{ campaign?: string }> & { pass?: Pass<Holder> };

/** Says who may use a route, to the guard and to the API's documentation. */
export const Access = (allowed: readonly Standing[] | 'anyone', summary: string) =>
  applyDecorators(
    SetMetadata(ALLOWED, allowed),
    ApiOperation({
      summary,
      description: `For ${allowed === 'anyone' ? allowed : describeAllowed(allowed)}.`,
    }),
    ...(allowed === 'anyone' ? [] : [ApiBearerAuth()]),
  );

/** The caller's `Pass` to the campaign that the route names. */
export const Admitted = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<AdmittedRequest>().pass,
);

/** Guards every route. One that forgets its `@Access` is the admin's alone. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly doorkeeper: Doorkeeper,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const allowed = this.reflector.get<Standing[] | 'anyone' | undefined>(ALLOWED, context.getHandler());
    if (allowed === 'anyone') return true;
    const request = context.switchToHttp().getRequest<AdmittedRequest>();
    const knock = {
      token: /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1],
      address: request.ip ?? '',
      allowed: allowed ?? ['admin' as const],
    };
    const { campaign } = request.params;
    if (campaign === undefined) await this.doorkeeper.admitAdmin(knock);
    else request.pass = await this.doorkeeper.admit(campaign, knock);
    return true;
  }
}
