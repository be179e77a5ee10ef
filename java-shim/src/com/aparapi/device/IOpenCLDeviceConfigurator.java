package com.aparapi.device;

/** Adjusts each OpenCL device as it is listed; see {@link OpenCLDevice#setConfigurator}. */
public interface IOpenCLDeviceConfigurator {
    void configure(OpenCLDevice device);
}
